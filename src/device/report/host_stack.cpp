#include "device/report/host_stack.hpp"

#include "base/files.hpp"
#include "base/text.hpp"
#include "device/report/journal.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>

namespace clforge::device::report {
namespace {

const link_map* module_at(const void* address) {
  Dl_info info = {};
  void* module = nullptr;
  ::dladdr1(address, &info, &module, RTLD_DL_LINKMAP);
  return static_cast<const link_map*>(module);
}

} // namespace

HostStack HostStack::here() {
  HostStack stack;
  ::backtrace(stack.returns.data(), static_cast<int>(stack.returns.size()));
  return stack;
}

void HostStack::locate(Finding& finding) const {
  const link_map* own = module_at(reinterpret_cast<const void*>(&module_at));
  for (const void* address : returns) {
    const link_map* module = address ? module_at(address) : nullptr;
    if (!module || module == own || contains(module->l_name, "libOpenCL"))
      continue;
    std::error_code ignored;
    const fs::path file =
        *module->l_name ? fs::absolute(module->l_name, ignored) : executable_path();
    // One byte back is still within the call.
    const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(address) - module->l_addr - 1;
    finding.stack.push_back({.location = {host_address(file, offset)}});
  }
  if (!finding.stack.empty())
    finding.location = finding.stack.front().location;
}

} // namespace clforge::device::report
