#include "target/registry.hpp"

#include "base/text.hpp"
#include "support/terminal.hpp"
#include "target/builtin.hpp"
#include "target/target.hpp"

#include <clforge/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace clforge {
namespace {

// Collects registrations from this machine's files, or from a target's.
class Search {
public:
  explicit Search(std::shared_ptr<Target> target) : target_(std::move(target)) {}

  void add_folder(const fs::path& folder) {
    for (const fs::path name : names_in(folder))
      if (name.extension() == ".icd")
        add_file(folder / name);
  }

  // A folder of `.icd` files, one such file, or a driver's library.
  void add(const fs::path& path) {
    if (target_ ? signature(path) == protocol::folder_signature : is_folder(path))
      add_folder(path);
    else if (path.extension() == ".icd")
      add_file(path);
    else
      found.push_back(
          {path.filename(), {}, path.has_parent_path() && !target_ ? fs::absolute(path) : path});
  }

  bool has(const fs::path& file) const {
    return target_ ? !signature(file).empty() : is_file(file);
  }

  std::vector<Registration> found;

private:
  void add_file(const fs::path& file) {
    found.push_back({.name = file.filename(), .file = file, .target = target_});
  }

  std::string signature(const fs::path& path) const {
    return target_->with_files([&](TargetFiles& files) { return files.signature(path); });
  }

  std::vector<std::string> names_in(const fs::path& folder) const {
    if (target_)
      return target_->with_files([&](TargetFiles& files) { return files.list(folder); });
    std::error_code failure;
    std::vector<std::string> names;
    for (fs::directory_iterator at(folder, failure), end; at != end; at.increment(failure))
      names.push_back(at->path().filename());
    if (failure && failure != std::errc::no_such_file_or_directory)
      throw Error(fmt::format("cannot list the drivers in `{}`", folder.native()))
          .because(failure.message());
    std::sort(names.begin(), names.end());
    return names;
  }

  std::shared_ptr<Target> target_;
};

} // namespace

std::string Registration::library() const {
  if (file.empty())
    return named_library;
  constexpr std::size_t limit = 65536;
  const std::string bytes =
      target ? target->with_files([&](TargetFiles& files) { return files.read(file, limit); })
             : read_file(file, limit);
  std::string library(trim(split(trim(clean_text(bytes, file.native())), '\n').front()));
  if (library.empty())
    throw Error(fmt::format("`{}` is empty", file.native()));
  if (bytes != library && bytes != library + "\n")
    print_warning(fmt::format(
        "`{}` holds more than the library's name (CRLF, a byte order mark, spaces or more lines), "
        "so other programs may not find this driver",
        file.native()));
  return library;
}

fs::path system_vendors_folder(const Environment& environment) {
  return environment.target && environment.target->machine().is_android
             ? "/system/vendor/Khronos/OpenCL/vendors"
             : "/etc/OpenCL/vendors";
}

std::vector<Registration> registered_drivers(const Environment& environment) {
  Search search(environment.target);
  for (const fs::path& path : environment.drivers) {
    if (path == builtin_name)
      search.found.push_back(builtin_registration());
    else if (environment.is_remote())
      throw Error(fmt::format("the driver `{}` is on this machine, not on `{}`", path.native(),
                              environment.target->name()))
          .hint("list it under `[deploy]` in the place of `drivers`, or name one of the target's "
                "as `target:PATH`");
    else
      search.add(path);
  }
  for (const fs::path& path : environment.target_drivers)
    search.add(path);
  if (!environment.drivers.empty() || !environment.target_drivers.empty())
    return search.found;

  const fs::path vendor_path = environment.variable("OPENCL_VENDOR_PATH");
  const fs::path system_folder =
      vendor_path.empty() ? system_vendors_folder(environment) : vendor_path;
  const fs::path vendors = environment.variable("OCL_ICD_VENDORS");
  if (vendors.empty())
    search.add_folder(system_folder);
  else if (!vendors.has_parent_path() && search.has(system_folder / vendors))
    search.add(system_folder / vendors); // ocl-icd looks for a bare name there first.
  else
    search.add(vendors);
  const std::string libraries = environment.variable("OCL_ICD_FILENAMES");
  for (const std::string_view library : split(libraries, ':'))
    if (!library.empty())
      search.add(library);
  return search.found;
}

} // namespace clforge
