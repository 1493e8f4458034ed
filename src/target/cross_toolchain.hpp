#pragma once

#include "target/environment.hpp"
#include "target/shell.hpp"

namespace clforge {

// `TRIPLE-gcc` and `TRIPLE-g++`.
Toolchain gnu_toolchain(const std::string& triple);

// Makes it take the target's headers and libraries from below `sysroot`.
void use_sysroot(Toolchain& toolchain, const fs::path& sysroot);

// The first Android that `adb shell` can carry frames to, which is 7.0.
inline constexpr int oldest_android_api = 24;

// The NDK that ANDROID_NDK_HOME or ANDROID_NDK_ROOT names, or nothing.
fs::path usual_ndk();

// The NDK's Clang for an ABI such as `arm64-v8a`. Throws if either is not what it should be.
Toolchain ndk_toolchain(const fs::path& ndk, const std::string& abi, int api_level);

// Whether programs for this machine run on that one.
bool is_like_this_machine(const Machine& machine);

// A toolchain on this machine that builds for that one. Throws, with what to install, if there is
// none.
Toolchain toolchain_for(const Machine& machine);

} // namespace clforge
