#pragma once

#include "project/manifest.hpp"
#include "target/environment.hpp"

namespace clforge {

// The variables with which a project's program runs in an environment, on the device that
// `selector` names. With no selector, a machine's own drivers are left as they are.
//
// They outlast this process: the files that they name are kept in the project's build folder. On a
// target, they last as long as the connection.
Variables run_variables(const Manifest& manifest, const Environment& environment,
                        const std::string& selector);

} // namespace clforge
