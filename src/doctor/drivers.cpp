#include "doctor/drivers.hpp"

#include "base/text.hpp"
#include "doctor/devices.hpp"
#include "doctor/icd_files.hpp"
#include "doctor/idle.hpp"
#include "doctor/libraries.hpp"
#include "doctor/together.hpp"
#include "doctor/unseen.hpp"
#include "support/parallel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>

namespace clforge::doctor {
namespace {

// Without a loader, all that can be learned is whether the dynamic linker takes the library.
Trial try_library(const Probe& probe, const Candidate& candidate) {
  Trial trial = try_loading(probe, {candidate.library});
  if (trial.fault && contains(trial.fault->text, "as an OpenCL library"))
    trial.fault.reset();
  return {trial.fault};
}

Trial try_alone(const Probe& probe, const Inventory& inventory, const Candidate& candidate) {
  const Loader& loader = inventory.loader;
  if (!loader.can_isolate())
    return try_library(probe, candidate);
  Setup setup = {loader.file, std::vector{candidate.library}, {}, candidate.library};
  if (!candidate.is_registered())
    return try_loading(probe, setup);
  // The only driver is alone as it is, and so is tried exactly as a program would get it.
  const std::vector<Candidate>& all = inventory.candidates;
  if (probe.named_drivers().empty() && !inventory.lacks_slash &&
      is_read_as_meant(loader, candidate) && (all.size() == 1 || !all[1].is_registered()))
    setup.drivers.reset();
  return try_kernels(probe, setup);
}

bool is_repeat(const std::vector<Candidate>& all, const Candidate& candidate) {
  return std::any_of(all.data(), &candidate,
                     [&](const Candidate& earlier) { return earlier.is_same_driver(candidate); });
}

// Of the candidates from `first` on.
std::vector<Trial> try_each(const Probe& probe, const Inventory& inventory, std::size_t first) {
  const std::vector<Candidate>& all = inventory.candidates;
  std::vector<Trial> trials(all.size() - first);
  parallel_for(trials.size(), trials.size(), [&](std::size_t i, unsigned) {
    const Candidate& candidate = all[first + i];
    if (!candidate.library.empty() && !candidate.is_disabled() && !is_repeat(all, candidate))
      trials[i] = try_alone(probe, inventory, candidate);
  });
  return trials;
}

// The loader's drivers take longest, so they are tried while the others are looked for.
Inventory find_and_try(const Probe& probe, const Loader& loader, bool looks_further) {
  const Inventory near = loader.folder.empty() ? Inventory{loader} : take_inventory(probe, loader);
  auto near_trials = std::async(std::launch::async, [&] { return try_each(probe, near, 0); });
  Inventory inventory = looks_further ? with_other_places(probe, near) : near;
  const std::vector<Trial> far_trials = try_each(probe, inventory, near.candidates.size());
  auto candidate = inventory.candidates.begin();
  for (const std::vector<Trial>& trials : {near_trials.get(), far_trials})
    for (const Trial& trial : trials)
      candidate++->trial = trial;
  return inventory;
}

void examine_registered(const Probe& probe, const Inventory& inventory, const Candidate& candidate,
                        const std::vector<Gpu>& unserved, Report& report) {
  const Trial& trial = candidate.trial;
  Step step = {Step::Status::broken, "driver", candidate.name, candidate.library};
  if (!candidate.library.empty() && !has_loaded(trial)) {
    report.problems.push_back(library_problem(probe, inventory, candidate));
  } else if (!is_read_as_meant(inventory.loader, candidate)) {
    report.steps.push_back(step);
    return; // Its devices are not among those that programs see.
  } else if (!trial.devices.empty() || !inventory.loader.can_isolate()) {
    step.status = Step::Status::ok;
  } else {
    step.status = Step::Status::idle;
    step.detail += trial.fault ? ", with no platform" : ", with no device";
    if (auto problem = examine_idle_driver(probe, inventory, candidate, unserved))
      report.problems.push_back(std::move(*problem));
  }
  report.steps.push_back(step);
  examine_devices(probe, trial, unregister(probe, candidate, "update the driver, or unregister it"),
                  report);
}

// For a library that cannot be given one driver at a time: an old loader, or a driver on its own.
Candidate examine_whole(const Probe& probe, const Loader& loader, Report& report) {
  Candidate whole = {.name = loader.file.filename(),
                     .library = loader.file,
                     .trial = try_kernels(probe, {loader.file})};
  if (whole.trial.fault)
    report.problems.push_back(library_problem(probe, {}, whole));
  examine_devices(probe, whole.trial, {"update the driver"}, report);
  return whole;
}

Problem no_device(const Inventory& inventory) {
  std::vector<std::string> said;
  said.reserve(inventory.candidates.size());
  for (const Candidate& candidate : inventory.candidates)
    said.push_back(fmt::format(
        "`{}` {}", candidate.name,
        candidate.trial.fault
            ? "fails: " + candidate.trial.fault->text
            : std::string(trim("loads, but has no device that works. " + candidate.trial.output))));
  return {
      "driver",         "no-device",
      Severity::error,  "no installed driver has a device that works",
      join(said, "\n"), {{"install the driver for this machine's hardware; PoCL serves any CPU"}}};
}

} // namespace

void examine_drivers(const Probe& probe, const Loader& loader, Report& report) {
  const bool is_machines_own = probe.named_drivers().empty() && !loader.folder.empty();
  auto gpus = std::async(std::launch::async,
                         [&] { return is_machines_own ? find_gpus(probe) : std::vector<Gpu>(); });
  Inventory inventory = find_and_try(probe, loader, is_machines_own);
  std::vector<Candidate>& all = inventory.candidates;
  const std::size_t listed = all.size();
  Report of_whole;
  if (loader.exists() && !loader.can_isolate())
    all.push_back(examine_whole(probe, loader, of_whole));
  const std::vector<Gpu> unserved = unserved_among(gpus.get(), inventory);

  examine_icd_files(probe, inventory, report);
  for (std::size_t i = 0; i < listed; ++i)
    if (all[i].is_registered() && !is_repeat(all, all[i]))
      examine_registered(probe, inventory, all[i], unserved, report);
  report.append(of_whole);
  if (is_machines_own)
    examine_unseen_drivers(probe, inventory, report);
  if (is_machines_own && loader.can_isolate() && !inventory.lacks_slash)
    examine_together(probe, inventory, report);
  examine_hardware(probe, inventory, unserved, report);

  const bool has_run = std::any_of(report.steps.begin(), report.steps.end(), [](const Step& step) {
    return step.link == "device" && step.status == Step::Status::ok;
  });
  if (!has_run && !report.has_errors())
    report.problems.push_back(no_device(inventory));
}

} // namespace clforge::doctor
