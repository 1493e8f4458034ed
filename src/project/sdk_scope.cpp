#include "project/sdk_scope.hpp"

#include "base/text.hpp"
#include "project/environment_table.hpp"
#include "sdk/cmake_toolchain.hpp"
#include "target/cross_toolchain.hpp"

#include <fmt/core.h>

namespace clforge {
namespace {

Toolchain toolchain_of_ndk(const TomlTable& table) {
  table.allow_only({"ndk", "abi", "api-level"});
  const std::int64_t level = table.integer("api-level").value_or(oldest_android_api);
  if (level < oldest_android_api || level > 10000)
    throw table.error("api-level", fmt::format("`api-level` starts at {}", oldest_android_api));
  return ndk_toolchain(table.path("ndk").value_or(usual_ndk()), table.required_string("abi"),
                       static_cast<int>(level));
}

Toolchain toolchain_of_table(const TomlTable& table) {
  if (table.has("ndk") || table.has("abi") || table.has("api-level"))
    return toolchain_of_ndk(table);
  table.allow_only({"cc", "cxx", "cflags", "cxxflags", "ldflags", "triple", "sysroot"});
  const std::string triple = table.string("triple").value_or("");
  const auto compiler = [&](const char* key, const char* native, const char* suffix) {
    const auto given = command_words(table, key);
    return given.empty() ? std::vector{triple.empty() ? native : triple + suffix} : given;
  };
  const auto flags = [&](const char* key) {
    const auto given = table.strings(key);
    return given.size() == 1 ? words(given[0]) : given;
  };
  Toolchain toolchain = {.c_compiler = compiler("cc", "cc", "-gcc"),
                         .cxx_compiler = compiler("cxx", "c++", "-g++"),
                         .c_flags = flags("cflags"),
                         .cxx_flags = flags("cxxflags"),
                         .link_flags = flags("ldflags"),
                         .triple = triple};
  if (const auto sysroot = table.path("sysroot")) {
    if (!is_folder(*sysroot))
      throw table.error("sysroot", fmt::format("there is no folder `{}`", sysroot->native()));
    if (triple.empty())
      throw table.error("sysroot", "a `sysroot` needs a `triple`");
    use_sysroot(toolchain, *sysroot);
  }
  return toolchain;
}

Toolchain toolchain_of(const std::optional<Manifest>& manifest, const TomlTable& environment) {
  if (environment.has_table("toolchain"))
    return toolchain_of_table(environment.table("toolchain"));
  const std::string name = environment.required_string("toolchain");
  if (name == "clang") {
    const fs::path programs = require_component(manifest, name) / "bin";
    return {.c_compiler = {programs / "clang"}, .cxx_compiler = {programs / "clang++"}};
  }
  if (const fs::path file = *environment.path("toolchain"); is_file(file))
    return sdk::read_cmake_toolchain(file);
  if (!contains(name, "/") && find_program(name + "-gcc"))
    return gnu_toolchain(name);
  throw environment.error("toolchain", fmt::format("cannot find the toolchain `{}`", name))
      .because(fmt::format("there is no such file, and no `{}-gcc` on PATH", name))
      .hint("give a CMake toolchain file, a triple such as `aarch64-linux-gnu`, `clang`, or a "
            "table with `cc` and `cxx`");
}

} // namespace

sdk::Scope sdk_place(const std::optional<Manifest>& manifest, std::string_view environment) {
  const bool has_toolchain = environment_table(manifest, environment).has("toolchain");
  if (!manifest)
    return {};
  return {.project = manifest->folder(),
          .recipes = manifest->sdk,
          .environment = std::string(has_toolchain ? environment : "")};
}

sdk::Scope sdk_scope(const std::optional<Manifest>& manifest, std::string_view environment) {
  sdk::Scope scope = sdk_place(manifest, environment);
  if (!scope.environment.empty())
    scope.toolchain = toolchain_of(manifest, environment_table(manifest, environment));
  return scope;
}

std::optional<fs::path> installed_in(const sdk::Scope& scope, std::string_view component) {
  return sdk::InstalledSdk::in_use(scope).find(std::string(component));
}

Error not_installed(const sdk::Scope& scope, std::string_view component) {
  const bool is_default = sdk::default_components().contains(std::string(component));
  return Error(fmt::format("the SDK component `{}` is not installed", component))
      .hint(fmt::format("run `{}{}`", scope.install_command(),
                        is_default ? "" : fmt::format(" {}", component)));
}

std::optional<fs::path> find_component(const std::optional<Manifest>& manifest,
                                       std::string_view component, std::string_view environment) {
  return installed_in(sdk_place(manifest, environment), component);
}

fs::path require_component(const std::optional<Manifest>& manifest, std::string_view component,
                           std::string_view environment) {
  if (auto prefix = find_component(manifest, component, environment))
    return *prefix;
  throw not_installed(sdk_place(manifest, environment), component);
}

} // namespace clforge
