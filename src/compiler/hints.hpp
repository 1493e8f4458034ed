#pragma once

#include "support/finding.hpp"

namespace clforge::compiler {

// Adds a hint in plain words if Clang's message is one of the usual beginners' errors.
// `text_before` is the file up to the end of the finding's line.
void add_hint(Finding& finding, std::string_view text_before);

} // namespace clforge::compiler
