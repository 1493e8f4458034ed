#pragma once

#include "protocol/device_profile.hpp"
#include "support/finding.hpp"

#include <clforge/error.hpp>

#include <optional>

namespace clforge::compiler {

// One program to compile for one device.
struct Request {
  // What findings call the source. `#include "..."` looks in its folder first.
  std::string name = "<source>";
  // The source. Without it, the file `name` is read.
  std::optional<std::string> text;
  // The options of clBuildProgram, split into words.
  std::vector<std::string> options;
  // Texts by the name that includes them, as for clCompileProgram. They come before `-I` folders.
  std::map<std::string, std::string> headers;
  // Decides the language versions, extensions, features, macros and limits.
  DeviceProfile profile;
};

// A path that a compilation looked at, with `hash_of` its cleaned text.
struct Dependency {
  std::string path;
  std::string hash;

  // In place of a hash: nothing is there, though a file would change the result; or it is no text.
  static constexpr const char* absent = "absent";
  static constexpr const char* unreadable = "unreadable";

  bool is_file() const { return hash != absent && hash != unreadable; }
};

// A function that crosses the edge of a translation unit.
struct Symbol {
  std::string name;
  std::string signature; // Tells overloads apart.
  bool defined = false;  // If not, a kernel can reach the call at `location`.
  Location location;
};

struct Report {
  std::vector<Finding> findings;
  std::vector<Dependency> dependencies;
  // These two are filled in by `check` alone.
  std::vector<Symbol> symbols;
  std::vector<std::uint64_t> plain_bodies; // The keys of lints/plain_bodies.hpp.

  bool ok() const { return count_of(findings, Severity::error) == 0; }
};

inline constexpr const char* compile_error_kind = "compile-error";
inline constexpr const char* portability_kind = "portability";
inline constexpr const char* warning_kind = "warning";

// An error that concerns a whole file.
inline Finding error_in(const std::string& file, const Error& error) {
  return {.kind = compile_error_kind,
          .message = error.message(),
          .location = {file},
          .cause = error.cause(),
          .hint = error.remedy()};
}

} // namespace clforge::compiler
