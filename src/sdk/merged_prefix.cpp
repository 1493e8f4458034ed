#include "sdk/merged_prefix.hpp"

#include "base/text.hpp"
#include "sdk/cmake_toolchain.hpp"
#include "support/folder_walk.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge::sdk {
namespace {

void merge(const std::vector<fs::path>& sources, const fs::path& folder, bool is_top) {
  fs::create_directory(folder);
  std::map<fs::path, std::vector<fs::path>> by_name;
  for (const fs::path& source : sources)
    for (const fs::path& entry : entries_of(source))
      // Files at the top are the store's and the generation's own.
      if (!is_top || is_folder(entry))
        by_name[entry.filename()].push_back(entry);
  for (const auto& [name, entries] : by_name) {
    if ((is_top || entries.size() > 1) && std::all_of(entries.begin(), entries.end(), is_folder))
      merge(entries, folder / name, false);
    else
      fs::create_symlink(entries[0], folder / name);
  }
}

} // namespace

void merge_prefixes(const std::vector<fs::path>& prefixes, const fs::path& folder) {
  merge(prefixes, folder, true);
  // Where the system has `lib64`, GCC looks there before it looks in a plain `lib` of LIBRARY_PATH.
  if (is_folder(folder / "lib") && !fs::exists(folder / "lib64"))
    fs::create_symlink("lib", folder / "lib64");
}

std::string toolchain_file_text(const fs::path& prefix, const Toolchain* toolchain) {
  std::string text = "# Written by `clforge sdk`. Give it to CMake with `--toolchain`.\n";
  if (toolchain)
    text += cmake_compiler_lines(*toolchain);
  text += cmake_search_lines({prefix});

  // Forced, so a build folder does not keep what it found in an earlier generation.
  const auto force = [&](const std::string& name, const fs::path& path) {
    text += fmt::format("set({} {} CACHE PATH \"From the clforge SDK\" FORCE)\n", cmake_quote(name),
                        cmake_quote(path.native()));
  };
  if (is_file(prefix / "include/CL/cl.h"))
    force("OpenCL_INCLUDE_DIR", prefix / "include");
  // The build's own folder becomes the program's run path, and outlives this generation.
  if (is_file(prefix / "lib/libOpenCL.so"))
    force("OpenCL_LIBRARY", fs::canonical(prefix / "lib/libOpenCL.so"));
  for (const char* folder : {"lib/cmake", "share/cmake"})
    for (const fs::path& package : entries_of(prefix / folder))
      if (is_folder(package))
        force(package.filename().native() + "_DIR", package);
  return text;
}

Variables prefix_variables(const Store& store, const fs::path& prefix, bool is_cross_built) {
  Variables variables = {{"CLFORGE_SDK", prefix}};
  const auto others = [&](const char* name) {
    return store.without_own_folders(environment_variable(name));
  };
  const auto prepend = [&](const char* name, const std::string& first) {
    variables[name] = others(name).empty() ? first : first + ":" + others(name);
  };
  prepend("CPATH", prefix / "include");
  prepend("LIBRARY_PATH", prefix / "lib");
  prepend("CMAKE_PREFIX_PATH", prefix);
  prepend("PKG_CONFIG_PATH", fmt::format("{0}/lib/pkgconfig:{0}/share/pkgconfig", prefix.native()));
  if (is_cross_built)
    return variables;
  prepend("PATH", prefix / "bin");
  prepend("LD_LIBRARY_PATH", prefix / "lib");
  // Two versions of one driver can crash in one process, so the SDK's replace the system's.
  if (others("OCL_ICD_VENDORS").empty()) {
    const fs::path vendors = prefix / "etc/OpenCL/vendors/";
    if (is_folder(vendors))
      variables["OCL_ICD_VENDORS"] = vendors;
    else if (!environment_variable("OCL_ICD_VENDORS").empty())
      variables["OCL_ICD_VENDORS"] = std::nullopt;
  }
  return variables;
}

} // namespace clforge::sdk
