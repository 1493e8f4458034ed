#include "target/registry.hpp"

#include "base/text.hpp"
#include "support/terminal.hpp"
#include "target/builtin.hpp"

#include <clforge/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace clforge {
namespace {

void add_folder(const fs::path& folder, std::vector<Registration>& found) {
  std::error_code failure;
  std::vector<fs::path> files;
  for (fs::directory_iterator at(folder, failure), end; at != end; at.increment(failure))
    if (at->path().extension() == ".icd")
      files.push_back(at->path());
  if (failure && failure != std::errc::no_such_file_or_directory)
    throw Error(fmt::format("cannot list the drivers in `{}`", folder.native()))
        .because(failure.message());
  std::sort(files.begin(), files.end());
  for (const fs::path& file : files)
    found.push_back({file.filename(), file});
}

// A folder of `.icd` files, one such file, or a driver's library.
void add(const fs::path& path, std::vector<Registration>& found) {
  if (is_folder(path))
    add_folder(path, found);
  else if (path.extension() == ".icd")
    found.push_back({path.filename(), path});
  else
    found.push_back({path.filename(), {}, path.has_parent_path() ? fs::absolute(path) : path});
}

} // namespace

std::string Registration::library() const {
  if (file.empty())
    return named_library;
  const std::string bytes = read_file(file, 65536);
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

std::vector<Registration> registered_drivers(const Environment& environment) {
  std::vector<Registration> found;
  for (const fs::path& path : environment.drivers) {
    if (path == builtin_name)
      found.push_back(builtin_registration());
    else
      add(path, found);
  }
  if (!environment.drivers.empty())
    return found;

  const auto setting = [&](const char* name) {
    const auto own = environment.variables.find(name);
    return own == environment.variables.end() ? environment_variable(name)
                                              : own->second.value_or("");
  };
  const std::string vendor_path = setting("OPENCL_VENDOR_PATH");
  const fs::path system_folder = vendor_path.empty() ? "/etc/OpenCL/vendors" : vendor_path;
  const fs::path vendors = setting("OCL_ICD_VENDORS");
  if (vendors.empty())
    add_folder(system_folder, found);
  else if (!vendors.has_parent_path() && is_file(system_folder / vendors))
    add(system_folder / vendors, found); // ocl-icd looks for a bare name there first.
  else
    add(vendors, found);
  const std::string libraries = setting("OCL_ICD_FILENAMES");
  for (const std::string_view library : split(libraries, ':'))
    if (!library.empty())
      add(library, found);
  return found;
}

} // namespace clforge
