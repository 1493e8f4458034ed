#pragma once

namespace clforge::agent {

// Answers the requests of protocol/file_steps.hpp until its input closes. It finishes the one that
// it has even if the connection is lost meanwhile.
[[noreturn]] void serve_files();

} // namespace clforge::agent
