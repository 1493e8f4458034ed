#include "doctor/android.hpp"

#include "base/text.hpp"
#include "target/pull.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge::doctor {
namespace {

// A line is a library's name, and then in any order perhaps "nopreload", and "32" or "64".
bool lists(std::string_view text, const std::string& name, unsigned bits) {
  for (const std::string_view line : split(text, '\n'))
    if (const auto entry = words(line); !entry.empty() && entry[0] == name)
      if (std::count(entry.begin(), entry.end(), bits == 64 ? "32" : "64") == 0)
        return true;
  return false;
}

bool is_public(const Probe& probe, const std::string& name) {
  for (const File& file :
       probe.look({"/vendor/etc/public.libraries.txt", "/system/etc/public.libraries*.txt",
                   "/system_ext/etc/public.libraries*.txt", "/product/etc/public.libraries*.txt"},
                  65536))
    if (lists(file.start, name, probe.abi().bits))
      return true;
  return false;
}

} // namespace

bool is_android(const Probe& probe) {
  return probe.first({"/system/bin/linker64", "/system/bin/linker"}).has_value();
}

std::optional<fs::path> find_android_library(const Probe& probe, Report& report) {
  const unsigned bits = probe.abi().bits;
  for (const File& library : probe.look(android_libraries(bits), Abi::header_size))
    if (probe.is_loadable(library))
      return library.path;

  report.steps.push_back({Step::Status::broken, "loader", "libOpenCL.so"});
  if (const auto other = probe.first(android_libraries(bits == 64 ? 32 : 64)))
    report.problems.push_back(
        {"loader",
         "wrong-architecture",
         Severity::error,
         fmt::format("this device has no OpenCL library for {}-bit programs", bits),
         "it has only " + in_quotes(other->path.native()),
         {{"build for that ABI: choose, with `--env`, an environment whose `toolchain` does"}}});
  else
    report.problems.push_back(
        {"loader",
         "no-driver",
         Severity::error,
         "this device has no OpenCL library",
         "none of the vendors' names is in lib, lib64 or egl of the vendor or system partition",
         {{"its maker ships no OpenCL; `clforge deploy` can put a driver of your own there"}}});
  return std::nullopt;
}

void examine_app_access(const Probe& probe, const fs::path& library, Report& report) {
  const std::string name = library.filename();
  if (is_public(probe, name))
    report.problems.push_back(
        {"loader",
         "android-manifest",
         Severity::note,
         fmt::format("an app that targets API 31 or later must declare `{}`", name),
         "it is in public.libraries.txt, but a shell needs no declaration, so this was not tried",
         {{fmt::format("put <uses-native-library android:name=\"{}\" android:required=\"false\"/> "
                       "in its manifest's <application>",
                       name)}}});
  else
    report.problems.push_back(
        {"loader",
         "android-private",
         Severity::warning,
         fmt::format("apps cannot load `{}`, although a shell can", name),
         "it is not in public.libraries.txt",
         {{"on a device that allows `adb root` and `adb remount`, add it there and reboot",
           fmt::format("printf '\\n%s\\n' {} >> /vendor/etc/public.libraries.txt",
                       shell_quote(name))},
          {"from API 31 an app must also declare it, with <uses-native-library>"}}});
}

} // namespace clforge::doctor
