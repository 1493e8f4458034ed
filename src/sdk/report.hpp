#pragma once

#include "base/files.hpp"

namespace clforge::sdk {

// One line of what is going on, on standard error: "    Building pocl v6.0".
void report(std::string_view verb, std::string_view text);

// The end of a log, which may be large and still growing. Empty if there is no such file.
std::string log_tail(const fs::path& log, std::size_t size);

// The lines of a failed step's output that matter: its first errors, each with the lines that
// explain it, or else its end.
std::string failure_excerpt(std::string_view log);

// The last "[12/345]" of Ninja or "[ 67%]" of make in some output; empty if there is none.
std::string progress_mark(std::string_view log);

} // namespace clforge::sdk
