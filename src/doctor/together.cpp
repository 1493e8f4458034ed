#include "doctor/together.hpp"

#include "base/text.hpp"
#include "doctor/commands.hpp"
#include "doctor/icd_files.hpp"
#include "doctor/libraries.hpp"
#include "support/parallel.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge::doctor {
namespace {

using Group = std::vector<const Candidate*>;

// What went wrong in `together` that did not in the group's own trials; empty if nothing did.
std::string loss_in(const Trial& together, const Group& group) {
  if (together.fault)
    return together.fault->text;
  for (const Candidate* candidate : group)
    for (const TriedDevice& alone : candidate->trial.devices) {
      std::string loss = alone.profile.name() + " is no longer listed";
      for (const TriedDevice& device : together.devices)
        if (device.profile.name() == alone.profile.name() && !loss.empty())
          loss = device.fault && !alone.fault ? device.fault->text : "";
      if (!loss.empty())
        return loss;
    }
  return "";
}

// The first pair that fails as the whole group did, or else that group.
Group culprits_in(const Probe& probe, const Loader& loader, const Group& group) {
  std::vector<Group> pairs;
  for (std::size_t i = 0; group.size() > 2 && i < group.size(); ++i)
    for (std::size_t j = i + 1; j < group.size(); ++j)
      pairs.push_back({group[i], group[j]});
  std::vector<std::string> losses(pairs.size());
  parallel_for(pairs.size(), available_cores(), [&](std::size_t i, unsigned) {
    const std::vector libraries = {pairs[i][0]->library, pairs[i][1]->library};
    losses[i] = loss_in(try_kernels(probe, {loader.file, libraries}), pairs[i]);
  });
  for (std::size_t i = 0; i < pairs.size(); ++i)
    if (!losses[i].empty())
      return pairs[i];
  return group;
}

Problem clash(const Probe& probe, const Group& culprits, const std::string& loss) {
  // The one to give up is the one with the least to offer.
  const auto worth = [](const Candidate* candidate) {
    return std::pair(candidate->trial.has_gpu(), !candidate->trial.devices.empty());
  };
  const Candidate* least = *std::min_element(
      culprits.rbegin(), culprits.rend(),
      [&](const Candidate* a, const Candidate* b) { return worth(a) < worth(b); });
  std::vector<std::string> names;
  for (const Candidate* culprit : culprits)
    names.push_back(in_quotes(culprit->name));
  return {"driver",
          "clash",
          Severity::error,
          fmt::format("the drivers {} each load alone, but fail together in one program",
                      join(names, " and ")),
          loss,
          {unregister(probe, *least, "unregister one of them"),
           {"`clforge test` is not affected: it gives each driver a process of its own"}}};
}

Problem empty_first_platform(const Probe& probe, const Inventory& inventory, const Group& group) {
  Problem problem = {"driver", "empty-first-platform", Severity::warning,
                     "the first platform is empty",
                     "many programs look only there, and so find no device"};
  if (inventory.loader.is_ocl_icd)
    problem.remedies.push_back({"let the loader put platforms with devices first",
                                export_command("OCL_ICD_PLATFORM_SORT", "")});
  for (const Candidate* candidate : group)
    if (!candidate->trial.fault && candidate->trial.devices.empty())
      problem.remedies.push_back(unregister(
          probe, *candidate, fmt::format("unregister `{}`, which has no device", candidate->name)));
  return problem;
}

} // namespace

void examine_together(const Probe& probe, const Inventory& inventory, Report& report) {
  Group group;
  for (const Candidate& candidate : inventory.candidates) {
    if (!candidate.is_registered() || !is_read_as_meant(inventory.loader, candidate))
      continue;
    // One that takes the process down alone has been reported, and hides all else.
    const std::vector<TriedDevice>& devices = candidate.trial.devices;
    if (candidate.trial.is_fatal() ||
        std::any_of(devices.begin(), devices.end(), [](const TriedDevice& device) {
          return device.fault && device.fault->kind == Fault::Kind::hang;
        }))
      return;
    if (has_loaded(candidate.trial))
      group.push_back(&candidate);
  }
  if (group.size() < 2)
    return;

  const Trial together = try_kernels(probe, {inventory.loader.file});
  if (const std::string loss = loss_in(together, group); !loss.empty())
    report.problems.push_back(clash(probe, culprits_in(probe, inventory.loader, group), loss));
  else if (!together.devices.empty() && together.devices.front().platform != 0)
    report.problems.push_back(empty_first_platform(probe, inventory, group));
}

} // namespace clforge::doctor
