#include "doctor/idle.hpp"

#include "base/text.hpp"
#include "doctor/commands.hpp"

#include <fmt/core.h>

#include <set>

namespace clforge::doctor {
namespace {

Trial try_with(const Probe& probe, const Inventory& inventory, const Candidate& candidate,
               const std::string& variable, const std::optional<std::string>& value) {
  return try_loading(probe,
                     {inventory.loader.file, std::vector{candidate.library}, {{variable, value}}});
}

// Mesa's drivers for these GPUs, as RUSTICL_ENABLE takes them.
std::string gallium_drivers(const std::vector<Gpu>& gpus) {
  const std::map<std::string, const char*> by_module = {
      {"amdgpu", "radeonsi"}, {"i915", "iris"},         {"xe", "iris"},
      {"nouveau", "nouveau"}, {"panfrost", "panfrost"}, {"panthor", "panfrost"},
      {"msm", "freedreno"},   {"asahi", "asahi"},       {"v3d", "v3d"}};
  std::set<std::string> names;
  for (const Gpu& gpu : gpus)
    if (const auto name = by_module.find(gpu.module); name != by_module.end())
      names.insert(name->second);
  return join({names.begin(), names.end()}, ",");
}

std::optional<Problem> examine_rusticl(const Probe& probe, const Inventory& inventory,
                                       const Candidate& candidate,
                                       const std::vector<Gpu>& unserved) {
  // Its device for the CPU is worth a word only on a machine that has no other.
  for (const std::string& value :
       {gallium_drivers(unserved), std::string(inventory.has_device() ? "" : "llvmpipe")}) {
    if (value.empty())
      continue;
    const Trial trial = try_with(probe, inventory, candidate, "RUSTICL_ENABLE", value);
    if (contains(trial.output + candidate.trial.output, "Libclc failed to load"))
      return Problem{"driver",
                     "missing-dependency",
                     error_if(!inventory.has_device()),
                     "Rusticl needs libclc, which is missing",
                     trial.output,
                     {{"install the libclc that Mesa was built with"},
                      {"then enable Rusticl", export_command("RUSTICL_ENABLE", value)}}};
    if (!trial.devices.empty())
      return Problem{"driver",
                     "rusticl-disabled",
                     Severity::error,
                     "Rusticl is not enabled for " + join(trial.names(), ", "),
                     "it lists only the devices whose drivers RUSTICL_ENABLE names",
                     {{"enable it", export_command("RUSTICL_ENABLE", value)}}};
  }
  return std::nullopt;
}

std::optional<Problem> examine_pocl(const Probe& probe, const Inventory& inventory,
                                    const Candidate& candidate) {
  const std::string devices = probe.variable("POCL_DEVICES");
  if (!devices.empty() &&
      !try_with(probe, inventory, candidate, "POCL_DEVICES", std::nullopt).devices.empty())
    return Problem{"driver",
                   "pocl-devices",
                   Severity::error,
                   "PoCL lists no device",
                   fmt::format("POCL_DEVICES is `{}`, and it has no such device", devices),
                   {{"let it choose", export_command("POCL_DEVICES", "")}}};
  if (try_with(probe, inventory, candidate, "POCL_CACHE_DIR", probe.make_folder().string())
          .devices.empty())
    return std::nullopt;
  return Problem{
      "driver",
      "pocl-cache",
      Severity::error,
      "PoCL lists no device",
      "it cannot make its cache folder under POCL_CACHE_DIR, XDG_CACHE_HOME or HOME",
      {{"give it a folder that you may write to", "export POCL_CACHE_DIR=\"$(mktemp -d)\""}}};
}

} // namespace

std::optional<Problem> examine_idle_driver(const Probe& probe, const Inventory& inventory,
                                           const Candidate& candidate,
                                           const std::vector<Gpu>& unserved) {
  if (is_same_family(candidate.library, rusticl_library))
    return examine_rusticl(probe, inventory, candidate, unserved);
  if (is_same_family(candidate.library, pocl_library))
    return examine_pocl(probe, inventory, candidate);
  return std::nullopt;
}

} // namespace clforge::doctor
