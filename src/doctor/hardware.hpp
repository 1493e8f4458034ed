#pragma once

// Causes by which a GPU is out of reach: its device node is hidden or forbidden, or it has no
// driver.

#include "doctor/inventory.hpp"

namespace clforge::doctor {

struct Gpu {
  fs::path folder; // Under /sys; empty if only its device node shows.
  Vendor vendor = Vendor::other;
  std::string module;      // The kernel's driver; empty if none is bound.
  std::string render_node; // Such as "renderD128"; may be empty.

  std::string name() const;
};

std::vector<Gpu> find_gpus(const Probe& probe);
// The GPUs of vendors of which no driver, registered or not, lists one.
std::vector<Gpu> unserved_among(std::vector<Gpu> gpus, const Inventory& inventory);

void examine_hardware(const Probe& probe, const Inventory& inventory,
                      const std::vector<Gpu>& unserved, Report& report);

} // namespace clforge::doctor
