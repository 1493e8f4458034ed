#pragma once

#include "project/templates.hpp"

namespace clforge {

// The files that make a project of the code in `folder`: a manifest that names its kernels, and a
// CMake project with a program for each source that has a `main`. A folder with neither kernels nor
// sources gets the template.
ProjectFiles adoption_files(const fs::path& folder, const TemplateChoice& choice);

} // namespace clforge
