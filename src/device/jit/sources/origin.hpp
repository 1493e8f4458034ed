#pragma once

// OpenCL hands a driver a string. These find the files that it came from.

#include <map>
#include <string>

namespace clforge::device::jit {

// `text`, with `#line` marks around each part that is a nearby file or stands in one. A text that
// has marks of its own, or whose meaning they would change, stays as it is.
std::string with_origins_marked(const std::string& text);

// The texts of the files that the `#line` marks in `text` name, with blank lines where it has none
// of theirs. What no mark covers is under `name`.
std::map<std::string, std::string> texts_by_file(const std::string& text, const std::string& name);

// The file to show the user for a text that the compiler knew as `name`: that file, a nearby one
// with these lines, or, if it has no real name, a copy that is called `stem`.cl.
std::string home_of(const std::string& name, const std::string& text, const std::string& stem);

} // namespace clforge::device::jit
