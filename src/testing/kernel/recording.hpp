#pragma once

#include "target/devices.hpp"

namespace clforge::runner {

// Writes all that an agent would be sent to run the launches of a kernel test or `.sim` file whose
// names hold `filter`. The program is built on `device`, but nothing is launched. Throws if the
// build fails, or there is no such launch.
void record_launches(const fs::path& file, const std::string& filter,
                     const std::vector<std::string>& project_options, const Device& device,
                     const fs::path& recording);

} // namespace clforge::runner
