#pragma once

#include "base/files.hpp"

#include <map>
#include <vector>

namespace clforge {

// The templates are the folders of examples/project. A project is the folder `common` with one of
// the others laid over it, less the sources of the other language.

// Contents, by their paths in the project.
using ProjectFiles = std::map<fs::path, std::string>;

struct TemplateChoice {
  std::string name = "vector-add";
  std::string language = "c++"; // Or "c".
};

std::vector<std::string> template_names();

// The files of a project of this name. Throws for an unknown template.
ProjectFiles template_files(const std::string& project, const TemplateChoice& choice);

// The name that CMake can give to a project's program: `my café` gives `my-caf`.
std::string program_name(std::string_view project);

// Writes the files that `folder` lacks, and returns their paths in it. Nothing that exists is
// touched, not even through a link.
std::vector<fs::path> write_missing(const fs::path& folder, const ProjectFiles& files);

// Makes a project in a folder that is new or empty.
void create_project(const fs::path& folder, const TemplateChoice& choice);

} // namespace clforge
