#include "base/user_folders.hpp"

#include "base/text.hpp"

#include <clforge/error.hpp>

namespace clforge {
namespace {

// The XDG specification says to ignore a relative path.
fs::path user_folder(const char* variable, const char* below_home) {
  if (const fs::path base = environment_variable(variable); base.is_absolute())
    return base / "clforge";
  if (const fs::path home = environment_variable("HOME"); home.is_absolute())
    return home / below_home / "clforge";
  throw Error("cannot tell where to keep clforge's files")
      .because(std::string("neither ") + variable + " nor HOME holds an absolute path")
      .hint(std::string("set ") + variable);
}

} // namespace

fs::path cache_folder() {
  return user_folder("XDG_CACHE_HOME", ".cache");
}

fs::path data_folder() {
  return user_folder("XDG_DATA_HOME", ".local/share");
}

} // namespace clforge
