#include "support/installation.hpp"

#include <clforge/error.hpp>

#include <fmt/core.h>

namespace clforge {
namespace {

fs::path installed(const char* folder, std::string_view name) {
  fs::path path = executable_path().parent_path().parent_path() / folder / name;
  if (!fs::exists(path))
    throw Error("this copy of clforge is incomplete")
        .because(fmt::format("`{}` is missing", path.native()))
        .hint("move the whole installed tree, not the command alone; or install it again");
  return path;
}

} // namespace

std::string_view version() {
  return CLFORGE_VERSION;
}

fs::path installed_program(std::string_view name) {
  return installed(CLFORGE_LIBEXEC_DIR, name);
}

fs::path installed_driver(std::string_view name) {
  return installed(CLFORGE_DRIVER_DIR, name);
}

fs::path installed_data(std::string_view name) {
  return installed(CLFORGE_DATA_DIR, name);
}

} // namespace clforge
