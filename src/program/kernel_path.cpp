#include "program/kernel_path.hpp"

#include "base/text.hpp"

#include <clforge/error.hpp>

namespace clforge {

fs::path find_kernel_file(const fs::path& path) {
  if (path.is_absolute() || path.empty())
    return path;
  std::vector<fs::path> folders;
  const std::string setting = environment_variable("CLFORGE_KERNEL_PATH");
  for (const std::string_view folder : split(setting, ':'))
    if (!folder.empty())
      folders.emplace_back(folder);
  folders.push_back(executable_path().parent_path());
  const bool names_working_folder = *path.begin() == "." || *path.begin() == "..";
  folders.insert(names_working_folder ? folders.begin() : folders.end(), fs::path());

  std::vector<std::string> tried;
  for (const fs::path& folder : folders) {
    std::error_code ignored;
    if (fs::exists(folder / path, ignored) && !is_folder(folder / path))
      return folder / path;
    tried.push_back(folder.empty() ? "the working folder" : in_quotes(folder.native()));
  }
  throw Error("cannot find the kernel file " + in_quotes(path.native()))
      .because("it is in none of these: " + join(tried, ", "))
      .hint("put it beside the executable, or add its folder to CLFORGE_KERNEL_PATH");
}

} // namespace clforge
