#pragma once

// A target gives one parser any bytes, and checks what must hold of the result. scripts/fuzz runs
// the targets under libFuzzer, and mutation_test.cpp on a fixed set of changes to their seeds.

#include "base/files.hpp"
#include "base/text.hpp"

#include <clforge/error.hpp>

#include <map>
#include <optional>

namespace clforge::runner {
class Values;
}

namespace clforge::fuzz {

using Seeds = std::vector<std::string>;

struct Target {
  // Returns whether the parser took the input. Any exception is a fault.
  bool (*check)(const std::string& input);
  Seeds (*seeds)();
};

std::map<std::string, Target>& targets();
// For the initializer of a static variable.
bool add_target(const std::string& name, Target target);

// Throws something that is no `Error` unless it holds.
void require(bool holds, std::string_view what);

// What `parse` gives, or nothing if it throws an `Error`.
template <class Parse>
auto unless_refused(const Parse& parse) -> std::optional<decltype(parse())> {
  try {
    return parse();
  } catch (const Error&) {
    return std::nullopt;
  }
}

// Requires the message to start with `file` and a line of `text`, if that is text at all.
void require_line(const Error& error, const fs::path& file, const std::string& text);

// The same text with a byte order mark and CRLF.
std::string as_saved_on_windows(const std::string& text);

// The first bytes of some values. Requires them to be the same when they are read in two pieces.
std::string start_of(const runner::Values& values);

// Writes a file in this process's scratch folder, and gives its path.
fs::path scratch_file(const std::string& name, std::string_view content);
// Inputs that may name a file outside that folder are passed over.
bool may_leave_folder(std::string_view input);

// The content of the files in these folders of the repository.
Seeds files_in(std::initializer_list<const char*> folders);

} // namespace clforge::fuzz
