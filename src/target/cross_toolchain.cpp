#include "target/cross_toolchain.hpp"

#include "base/text.hpp"
#include "support/suggestion.hpp"

#include <clforge/error.hpp>

#include <fmt/core.h>
#include <sys/utsname.h>

#include <array>

namespace clforge {
namespace {

struct Architecture {
  std::string_view name; // The start of what `uname -m` says.
  const char* gnu_triple;
  const char* android_abi = "";
  const char* android_triple = "";
};

constexpr std::array architectures = {
    Architecture{"aarch64", "aarch64-linux-gnu", "arm64-v8a", "aarch64-linux-android"},
    Architecture{"armv", "arm-linux-gnueabihf", "armeabi-v7a", "armv7a-linux-androideabi"},
    Architecture{"x86_64", "x86_64-linux-gnu", "x86_64", "x86_64-linux-android"},
    Architecture{"i686", "i686-linux-gnu", "x86", "i686-linux-android"},
    Architecture{"riscv64", "riscv64-linux-gnu", "riscv64", "riscv64-linux-android"},
    Architecture{"ppc64le", "powerpc64le-linux-gnu"}};

} // namespace

Toolchain gnu_toolchain(const std::string& triple) {
  return {.c_compiler = {triple + "-gcc"}, .cxx_compiler = {triple + "-g++"}, .triple = triple};
}

void use_sysroot(Toolchain& toolchain, const fs::path& sysroot) {
  for (auto* compiler : {&toolchain.c_compiler, &toolchain.cxx_compiler})
    compiler->push_back("--sysroot=" + sysroot.native());
  toolchain.cmake_settings["CMAKE_SYSROOT"] = sysroot;
  toolchain.cmake_settings["CMAKE_FIND_ROOT_PATH_MODE_PROGRAM"] = "NEVER";
  for (const char* kind : {"INCLUDE", "LIBRARY", "PACKAGE"})
    toolchain.cmake_settings[fmt::format("CMAKE_FIND_ROOT_PATH_MODE_{}", kind)] = "ONLY";
}

fs::path usual_ndk() {
  const std::string home = environment_variable("ANDROID_NDK_HOME");
  return home.empty() ? environment_variable("ANDROID_NDK_ROOT") : home;
}

Toolchain ndk_toolchain(const fs::path& ndk, const std::string& abi, int api_level) {
  const fs::path programs = ndk / "toolchains/llvm/prebuilt/linux-x86_64/bin";
  if (!is_file(programs / "clang++"))
    throw Error("cannot find the Android NDK")
        .because(ndk.empty() ? "ANDROID_NDK_HOME is not set"
                             : in_quotes((programs / "clang++").native()) + " does not exist")
        .hint("install NDK r26 or later, and name its folder in ANDROID_NDK_HOME or as `ndk`");
  std::vector<std::string> known;
  for (const Architecture& architecture : architectures) {
    if (*architecture.android_abi == '\0')
      continue;
    known.emplace_back(architecture.android_abi);
    if (abi != architecture.android_abi)
      continue;
    const std::string target = fmt::format("--target={}{}", architecture.android_triple, api_level);
    // A device has no libc++_shared.so. CMake's builds link the static one too.
    return {.c_compiler = {programs / "clang", target},
            .cxx_compiler = {programs / "clang++", target},
            .link_flags = {"-static-libstdc++"},
            .cmake_file = ndk / "build/cmake/android.toolchain.cmake",
            .triple = architecture.android_triple,
            .cmake_settings = {{"ANDROID_ABI", abi},
                               {"ANDROID_PLATFORM", fmt::format("android-{}", api_level)}}};
  }
  throw Error(in_quotes(abi) + " is no ABI of Android").hint(suggestion(abi, known));
}

bool is_like_this_machine(const Machine& machine) {
  utsname own = {};
  ::uname(&own);
  return machine == Machine{own.machine};
}

Toolchain toolchain_for(const Machine& machine) {
  std::string triple = machine.architecture + "-linux-gnu";
  for (const Architecture& architecture : architectures) {
    if (!machine.architecture.starts_with(architecture.name))
      continue;
    if (machine.is_android)
      return ndk_toolchain(usual_ndk(), architecture.android_abi, oldest_android_api);
    triple = architecture.gnu_triple;
  }
  // The name came from the target, and must not choose a program by its path.
  if (machine.is_android || contains(triple, "/") || !find_program(triple + "-g++"))
    throw Error(fmt::format("cannot build the agent for the target's `{}`", machine.architecture))
        .because(fmt::format("there is no `{}-g++` on PATH", triple))
        .hint(fmt::format("install it (Debian: g++-{}), or choose an environment that has a "
                          "`toolchain` with `--env`",
                          replace_all(triple, "_", "-")));
  return gnu_toolchain(triple);
}

} // namespace clforge
