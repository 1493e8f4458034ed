#include "target/pull.hpp"

#include "base/text.hpp"
#include "support/file_lock.hpp"
#include "target/target.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge {
namespace {

using Kind = FileStep::Kind;
using Paths = std::vector<fs::path>;

constexpr std::size_t max_pulled_size = std::size_t{1} << 30;
constexpr std::size_t max_header_count = 4096;

Paths each_in_each(const Paths& folders, std::initializer_list<const char*> names) {
  Paths paths;
  for (const fs::path& folder : folders)
    for (const char* name : names)
      paths.push_back(folder / name);
  return paths;
}

Paths search_path_of(const Environment& environment) {
  const std::string list = environment.variable("LD_LIBRARY_PATH");
  Paths folders;
  for (const std::string_view folder : split(list, ':'))
    if (folder.starts_with('/'))
      folders.emplace_back(folder);
  return folders;
}

// The first that exists and is for the environment's ABI.
fs::path first_library(const Environment& environment, const Paths& candidates) {
  const Abi abi = abi_of(environment);
  return environment.target->with_files([&](TargetFiles& files) {
    const std::vector<std::string> real = files.each(Kind::resolve, candidates);
    for (std::size_t i = 0; i < real.size(); ++i)
      if (!real[i].empty() && Abi::of(files.read(real[i], Abi::header_size)) == abi)
        return candidates[i];
    return fs::path();
  });
}

Paths android_libraries(const Environment& environment) {
  const std::string lib = abi_of(environment).bits == 64 ? "lib64" : "lib";
  Paths paths;
  for (const char* name :
       {"libOpenCL.so", "libOpenCL-pixel.so", "libGLES_mali.so", "libmali.so", "libPVROCL.so"})
    for (const fs::path partition : {"/vendor", "/system/vendor", "/system"})
      paths.insert(paths.end(), {partition / lib / name, partition / lib / "egl" / name});
  return paths;
}

Error not_found(const Environment& environment, const char* key, const fs::path& given) {
  return Error(fmt::format("cannot pull the OpenCL {} from `{}`", key, environment.target->name()))
      .because(given.empty() ? "none is in a usual place"
                             : fmt::format("`{}` holds none for this environment", given.native()))
      .hint(fmt::format("give the path as `{} = \"target:PATH\"`, or take the SDK's", key));
}

// By the place of the copy.
using Wanted = std::map<fs::path, fs::path>;

// Whether there was such a folder.
bool add_folder(TargetFiles& files, const fs::path& folder, const fs::path& copy, Wanted& wanted) {
  const std::vector<std::string> names = files.list(folder);
  Paths paths;
  for (const std::string& name : names)
    paths.push_back(folder / name / ".");
  const std::vector<std::string> as_folders = files.each(Kind::resolve, paths);
  for (std::size_t i = 0; i < names.size() && wanted.size() <= max_header_count; ++i) {
    if (as_folders[i].empty())
      wanted.emplace(copy / names[i], folder / names[i]);
    else
      add_folder(files, folder / names[i], copy / names[i], wanted);
  }
  return !names.empty();
}

void add_headers(const Environment& environment, TargetFiles& files, Wanted& wanted) {
  for (const fs::path& given : environment.target_headers) {
    Paths folders = {given};
    if (given.empty())
      folders = each_in_each(
          {environment.deployment / "", "/usr/local", "/usr", "/vendor", "/system"}, {"include"});
    std::erase_if(folders, [](const fs::path& folder) { return folder.is_relative(); });
    if (std::none_of(folders.begin(), folders.end(), [&](const fs::path& folder) {
          return add_folder(files, folder / "CL", "include/CL", wanted);
        }))
      throw not_found(environment, "headers", given);
  }
  if (wanted.size() > max_header_count)
    throw Error(fmt::format("the target has more than {} OpenCL headers", max_header_count));
}

void fetch(TargetFiles& files, const Wanted& wanted, const fs::path& folder) {
  Paths paths;
  for (const auto& [copy, original] : wanted)
    paths.push_back(original);
  const std::vector<std::string> real = files.each(Kind::resolve, paths);
  const std::vector<std::string> signatures = files.each(Kind::look, {real.begin(), real.end()});
  std::size_t index = 0;
  std::set<fs::path> present;
  for (const auto& [copy, original] : wanted) {
    const std::string hash = protocol::hash_in(signatures[index++]);
    if (hash.empty())
      continue; // A broken link.
    present.insert(folder / copy);
    if (protocol::hash_in(protocol::signature_of(folder / copy)) == hash)
      continue;
    const std::string content = files.read(original, max_pulled_size);
    if (protocol::hash_in(protocol::text_signature(content)) != hash)
      throw Error("cannot pull " + in_quotes(original.native()))
          .because("it changed meanwhile, or is larger than " + size_text(max_pulled_size));
    fs::create_directories((folder / copy).parent_path());
    write_file(folder / copy, content);
  }
  // A header that the target no longer has must not let a test pass.
  for (const fs::path& copy : Paths(fs::recursive_directory_iterator(folder), {}))
    if (!is_folder(copy) && !present.contains(copy))
      fs::remove(copy);
}

} // namespace

Abi abi_of(const Environment& environment) {
  return environment.target
      ->with_files([&](TargetFiles& files) {
        return Abi::of(files.read(environment.agent, Abi::header_size));
      })
      .value_or(Abi());
}

std::vector<fs::path> system_library_folders(const Environment& environment) {
  const bool is_64 = abi_of(environment).bits == 64;
  if (environment.target->machine().is_android)
    return each_in_each({"/system", "/vendor", "/apex/com.android.runtime"},
                        {is_64 ? "lib64" : "lib"});
  const std::string& triple = environment.toolchain.triple;
  const std::string name = triple.empty() ? environment.target->machine().architecture
                                          : triple.substr(0, triple.find('-'));
  const std::string multiarch = name.starts_with("arm") ? "lib/arm-linux-gnueabihf"
                                : name == "i686"        ? "lib/i386-linux-gnu"
                                                        : "lib/" + name + "-linux-gnu";
  return each_in_each({"/usr/local", "/usr", "/"},
                      {multiarch.c_str(), is_64 ? "lib64" : "lib32", "lib"});
}

fs::path usual_library(const Environment& environment) {
  Paths candidates = each_in_each(search_path_of(environment), {"libOpenCL.so.1", "libOpenCL.so"});
  const auto add = [&](const Paths& more) {
    candidates.insert(candidates.end(), more.begin(), more.end());
  };
  add(each_in_each(system_library_folders(environment), {"libOpenCL.so.1"}));
  add(android_libraries(environment));
  return first_library(environment, candidates);
}

void pull(Environment& environment, const fs::path& folder) {
  Wanted wanted;
  if (environment.target_library) {
    const fs::path given = *environment.target_library;
    const fs::path found =
        given.empty() ? usual_library(environment) : first_library(environment, {given});
    if (found.empty())
      throw not_found(environment, "library", given);
    environment.target_library = found;
    wanted["lib" / found.filename()] = found;
  }
  fs::create_directories(folder);
  const FileLock lock(folder.native() + ".lock", FileLock::Mode::exclusive, "another pull");
  environment.target->with_files([&](TargetFiles& files) {
    add_headers(environment, files, wanted);
    fetch(files, wanted, folder);
  });
  use_pulled(environment, folder);
}

bool use_pulled(Environment& environment, const fs::path& folder) {
  if (!environment.target_headers.empty())
    environment.headers.insert(environment.headers.begin(), folder / "include");
  std::error_code absent;
  const Paths libraries(fs::directory_iterator(folder / "lib", absent), {});
  if (environment.target_library && !libraries.empty())
    environment.library = libraries.front();
  return (environment.target_headers.empty() || is_folder(folder / "include/CL")) &&
         (!environment.target_library || !libraries.empty());
}

} // namespace clforge
