#include "target/builtin.hpp"

#include "base/text.hpp"
#include "device/settings.hpp"
#include "support/folder_walk.hpp"
#include "support/installation.hpp"

#include <algorithm>
#include <array>

namespace clforge {
namespace {

// The display chips of servers and virtual machines come from other vendors, and compute nothing.
bool is_graphics_card(const fs::path& device) {
  constexpr std::array<std::string_view, 3> vendors = {"0x1002", "0x10de", "0x8086"};
  if (!is_file(device / "class") || !is_file(device / "vendor"))
    return false;
  const std::string vendor = read_file_start(device / "vendor", 6);
  return read_file_start(device / "class", 4) == "0x03" &&
         std::find(vendors.begin(), vendors.end(), vendor) != vendors.end();
}

} // namespace

Registration builtin_registration() {
  return {builtin_name, {}, installed_driver("libclforge-device.so"), true};
}

// The library's folder has it under a loader's names too. Of the loaders that a program may bring,
// ocl-icd takes a library in OCL_ICD_VENDORS, and Khronos's takes one in OCL_ICD_FILENAMES.
Variables builtin_only_variables() {
  const fs::path library = builtin_registration().named_library;
  const std::string search_path = environment_variable("LD_LIBRARY_PATH");
  return {{"LD_LIBRARY_PATH",
           library.parent_path().string() + (search_path.empty() ? "" : ":") + search_path},
          {"OCL_ICD_VENDORS", library},
          {"OCL_ICD_FILENAMES", library}};
}

Variables builtin_defaults() {
  Variables variables;
  for (const auto& [name, usual] :
       {std::pair(device::type_variable, "any"), {device::explain_variable, "1"}})
    if (environment_variable(name).empty())
      variables[name] = usual;
  return variables;
}

std::optional<fs::path> find_gpu(const fs::path& root) {
  for (const char* folder : {"dev", "dev/dri"})
    for (const fs::path& node : entries_of(root / folder))
      for (const char* prefix : {"renderD", "nvidia", "kfd", "dxg", "mali", "kgsl", "galcore"})
        if (node.filename().native().starts_with(prefix))
          return node;
  for (const fs::path& device : entries_of(root / "sys/bus/pci/devices"))
    if (is_graphics_card(device))
      return device;
  return std::nullopt;
}

} // namespace clforge
