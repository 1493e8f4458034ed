#include "doctor/hardware.hpp"

#include "base/text.hpp"
#include "doctor/commands.hpp"
#include "doctor/libraries.hpp"
#include "doctor/nodes.hpp"
#include "doctor/nvidia.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace clforge::doctor {
namespace {

Vendor vendor_of(std::uint64_t id) {
  const auto vendor = static_cast<Vendor>(id);
  return vendor == Vendor::amd || vendor == Vendor::nvidia || vendor == Vendor::intel
             ? vendor
             : Vendor::other;
}

// These have render nodes, and compute nothing.
bool is_virtual(const std::string& module) {
  return module.empty() || module.starts_with("virtio") || module == "vmwgfx" || module == "qxl" ||
         module == "vkms" || module == "faux_driver";
}

Problem no_gpu_driver(const Probe& probe, const Gpu& gpu) {
  Remedy remedy = {"install Mesa's",
                   install_command(probe, {"mesa-opencl-icd", "mesa-libOpenCL", "opencl-mesa"})};
  if (gpu.vendor == Vendor::amd)
    remedy.text = "install ROCm's, or Mesa's";
  if (gpu.vendor == Vendor::intel)
    remedy = {"install Intel's",
              install_command(
                  probe, {"intel-opencl-icd", "intel-compute-runtime", "intel-compute-runtime"})};
  if (gpu.vendor == Vendor::nvidia && is_in_container(probe))
    remedy = {
        "start the container with `--gpus all -e NVIDIA_DRIVER_CAPABILITIES=compute,utility`"};
  else if (gpu.vendor == Vendor::nvidia)
    remedy = {"install NVIDIA's",
              install_command(probe, {"nvidia-opencl-icd", "", "opencl-nvidia"})};
  return {.cause = "no-gpu-driver",
          .message = "no OpenCL driver offers " + gpu.name(),
          .detail = "none is installed for it, or those installed do not support it",
          .remedies = {remedy}};
}

// The driver that could offer it, if one is installed.
const Candidate* driver_for(const Inventory& inventory, Vendor vendor) {
  for (const Candidate& candidate : inventory.candidates)
    if (candidate.file && may_serve(candidate.library, vendor))
      return &candidate;
  return nullptr;
}

std::optional<Problem> obstacle_to(const Probe& probe, const Inventory& inventory, const Gpu& gpu) {
  if (gpu.vendor == Vendor::nvidia && gpu.module != "nouveau") {
    const Candidate* driver = driver_for(inventory, gpu.vendor);
    return driver ? nvidia_problem(probe, gpu, *driver->file) : std::nullopt;
  }
  Paths nodes;
  if (!gpu.render_node.empty())
    nodes.push_back(fs::path("/dev/dri") / gpu.render_node);
  if (gpu.vendor == Vendor::amd && probe.first({"/sys/class/kfd/kfd", "/dev/kfd"}))
    nodes.emplace_back("/dev/kfd");
  return node_problem(probe, gpu, nodes);
}

} // namespace

std::string Gpu::name() const {
  const char* maker = vendor == Vendor::amd      ? "AMD"
                      : vendor == Vendor::nvidia ? "NVIDIA"
                      : vendor == Vendor::intel  ? "Intel"
                                                 : module.c_str();
  return fmt::format("the {} GPU{}", maker,
                     folder.empty() ? "" : " at " + folder.filename().string());
}

std::vector<Gpu> find_gpus(const Probe& probe) {
  std::map<fs::path, Gpu> by_folder;
  for (const File& file :
       probe.look({"/sys/bus/pci/devices/*/class", "/sys/class/drm/renderD*/device"}, 4)) {
    if (file.is_folder)
      by_folder[file.real].render_node = file.path.parent_path().filename();
    else if (file.start == "0x03")
      by_folder[file.real.parent_path()];
  }
  std::vector<Gpu> gpus;
  for (auto& [folder, gpu] : by_folder) {
    gpu.folder = folder;
    for (const File& file : probe.look({folder / "vendor", folder / "driver"}, 16)) {
      if (file.is_folder)
        gpu.module = file.real.filename();
      else
        gpu.vendor = vendor_of(std::strtoull(file.start.c_str(), nullptr, 16));
    }
    const bool is_passed_on = gpu.module == "vfio-pci";
    if (!is_passed_on &&
        (gpu.vendor != Vendor::other || (!gpu.render_node.empty() && !is_virtual(gpu.module))))
      gpus.push_back(gpu);
  }
  // Some sandboxes show no bus.
  if (std::none_of(gpus.begin(), gpus.end(),
                   [](const Gpu& gpu) { return gpu.vendor == Vendor::nvidia; }) &&
      probe.first({"/dev/nvidiactl"}))
    gpus.push_back({.vendor = Vendor::nvidia, .module = "nvidia"});
  return gpus;
}

std::vector<Gpu> unserved_among(std::vector<Gpu> gpus, const Inventory& inventory) {
  std::set<Vendor> served;
  for (const Candidate& candidate : inventory.candidates)
    for (const TriedDevice& device : candidate.trial.devices)
      if (device.profile.type() == "gpu")
        served.insert(vendor_of(device.profile.number("CL_DEVICE_VENDOR_ID")));
  std::erase_if(gpus, [&](const Gpu& gpu) { return served.contains(gpu.vendor); });
  return gpus;
}

void examine_hardware(const Probe& probe, const Inventory& inventory,
                      const std::vector<Gpu>& unserved, Report& report) {
  const bool waits_for_rusticl =
      std::any_of(report.problems.begin(), report.problems.end(),
                  [](const Problem& problem) { return problem.cause == "rusticl-disabled"; });
  std::set<Vendor> told;
  for (const Gpu& gpu : unserved) {
    if (!told.insert(gpu.vendor).second)
      continue;
    report.steps.push_back({Step::Status::idle, "hardware", gpu.name(), "no driver offers it"});
    const Candidate* driver = driver_for(inventory, gpu.vendor);
    auto problem = obstacle_to(probe, inventory, gpu);
    // Without a driver for it, nobody may have meant to use this GPU.
    const Severity severity = error_if(problem && driver);
    const bool is_explained =
        !inventory.loader.exists() || waits_for_rusticl || (driver && !has_loaded(driver->trial));
    if (!problem && is_explained)
      continue;
    if (!problem)
      problem = no_gpu_driver(probe, gpu);
    problem->link = "hardware";
    problem->severity = severity;
    report.problems.push_back(std::move(*problem));
  }
}

} // namespace clforge::doctor
