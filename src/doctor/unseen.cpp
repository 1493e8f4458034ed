#include "doctor/unseen.hpp"

#include "base/text.hpp"
#include "doctor/commands.hpp"
#include "doctor/icd_files.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge::doctor {
namespace {

using Place = Candidate::Place;

std::string diversion_of(const Probe& probe, const Inventory& inventory) {
  std::vector<std::string> settings;
  settings.reserve(inventory.diverting.size());
  for (const std::string& variable : inventory.diverting)
    settings.push_back(fmt::format("{} is `{}`", variable, probe.variable(variable)));
  return join(settings, " and ");
}

std::string where_it_looks(const Probe& probe, const Inventory& inventory) {
  if (inventory.folder.empty())
    return diversion_of(probe, inventory) + ", so the loader reads no folder";
  return fmt::format("the loader reads only the `.icd` files in `{}`{}", inventory.folder.native(),
                     inventory.diverting.empty() ? ""
                                                 : ", because " + diversion_of(probe, inventory));
}

std::string undivert_command(const Inventory& inventory) {
  return "unset " + join(inventory.diverting, " ");
}

// A remedy must overwrite nothing.
fs::path free_name(const Probe& probe, const fs::path& folder, const Candidate& candidate) {
  const std::string name = candidate.icd ? candidate.name : usual_icd_name(candidate.library);
  const std::string stem = name.substr(0, name.find('.', 1));
  fs::path file = folder / (stem + ".icd");
  for (int number = 2; probe.first({file}); ++number)
    file = folder / fmt::format("{}-{}.icd", stem, number);
  return file;
}

Remedy register_it(const Probe& probe, const Inventory& inventory, const Candidate& candidate,
                   std::string text) {
  const bool has_folder = !inventory.folder.empty();
  const fs::path folder = has_folder ? inventory.folder : inventory.loader.folder;
  return {std::move(text),
          (has_folder ? "" : undivert_command(inventory) + " && ") +
              write_command(probe, free_name(probe, folder, candidate), candidate.library)};
}

Remedy register_privately(const Probe& probe, const Inventory& inventory,
                          const Candidate& candidate) {
  const fs::path folder = fs::path(probe.variable("HOME")) / ".config/OpenCL/vendors";
  Command copy = {{"cp"}};
  for (const Candidate& other : inventory.candidates)
    if (other.is_registered() && other.icd && other.file)
      copy.words.push_back(other.icd->path);
  copy.words.push_back(folder);
  return {"or, without root, in a folder of your own",
          fmt::format("{} && {}{}",
                      write_command(probe, free_name(probe, folder, candidate), candidate.library),
                      copy.words.size() > 2 ? copy.text() + " && " : "",
                      export_command("OCL_ICD_VENDORS", folder / ""))};
}

void describe_unregistered(const Probe& probe, const Inventory& inventory,
                           const Candidate& candidate, Problem& problem) {
  problem.cause = "unregistered";
  problem.message =
      fmt::format("the driver `{}` is installed, but no `.icd` file names it", candidate.library);
  const Paths named = probe.list("OCL_ICD_FILENAMES");
  if (candidate.is_registered())
    problem.detail = fmt::format(
        "only OCL_ICD_FILENAMES names it, and ocl-icd, most systems' loader, ignores that\n"
        "so programs with that loader, or without the variable, do not see {}",
        join(candidate.trial.names(), ", "));
  else if (std::any_of(named.begin(), named.end(), [&](const fs::path& library) {
             return is_same_family(library, candidate.library);
           }))
    problem.detail += "\nOCL_ICD_FILENAMES names it, but this loader ignores that variable";
  problem.remedies = {register_it(probe, inventory, candidate, "register it")};
  if (!probe.is_root() && inventory.diverting.empty() && !probe.variable("HOME").empty())
    problem.remedies.push_back(register_privately(probe, inventory, candidate));
}

bool has_working_relative(const Inventory& inventory, const Candidate& candidate) {
  return std::any_of(inventory.candidates.begin(), inventory.candidates.end(),
                     [&](const Candidate& other) {
                       return other.is_registered() && !other.trial.devices.empty() &&
                              is_same_family(other.library, candidate.library);
                     });
}

Problem problem_of(const Probe& probe, const Inventory& inventory, const Candidate& candidate) {
  Problem problem = {.link = "registration",
                     .severity = error_if(!inventory.has_device() || candidate.trial.has_gpu()),
                     .detail = where_it_looks(probe, inventory)};
  const std::string file = in_quotes(candidate.origin());
  const fs::path folder = fs::path(candidate.origin()).parent_path();
  if (candidate.is_registered()) {
    problem.severity = Severity::warning;
    describe_unregistered(probe, inventory, candidate, problem);
    return problem;
  }
  if (candidate.place == Place::unregistered) {
    describe_unregistered(probe, inventory, candidate, problem);
  } else if (candidate.place == Place::misnamed) {
    problem.cause = "misnamed-icd";
    problem.message = file + " names a driver, but does not have the suffix `.icd`";
    problem.remedies = {{"rename it", as_owner_of(probe, folder,
                                                  {{"mv", candidate.origin(),
                                                    free_name(probe, folder, candidate)}})}};
  } else if (candidate.place == Place::hidden) {
    problem.cause = "hidden-by-variable";
    // Whoever set the variable and has a device may have meant it.
    problem.severity = error_if(!inventory.has_device());
    problem.message = fmt::format("{} hides {}", inventory.diverting.back(), file);
    problem.remedies = {{"let the loader read its own folder", undivert_command(inventory)}};
  } else {
    problem.cause = "other-prefix";
    problem.message = file + " is under a prefix that the loader does not read";
    // Two releases of one driver seldom get on in one process.
    if (!has_working_relative(inventory, candidate))
      problem.remedies = {
          register_it(probe, inventory, candidate, "register it for the loader too")};
    if (problem.remedies.empty() || is_read_as_meant(inventory.loader, candidate))
      problem.remedies.push_back(
          {"have it read that prefix instead", export_command("OCL_ICD_VENDORS", folder / "")});
  }
  if (!candidate.trial.devices.empty())
    problem.detail += "\nso programs do not see " + join(candidate.trial.names(), ", ");
  return problem;
}

Problem no_driver(const Probe& probe, const Inventory& inventory) {
  Problem problem = {"registration",
                     "no-driver",
                     Severity::error,
                     "no OpenCL driver is installed",
                     where_it_looks(probe, inventory) + ", and there is none",
                     {{"install your GPU's driver, or PoCL for the CPU",
                       install_command(probe, {"pocl-opencl-icd", "pocl", "pocl"})},
                      {"or, without root, build PoCL",
                       "clforge sdk install icd-loader pocl && eval \"$(clforge sdk env)\""}}};
  if (!inventory.diverting.empty())
    problem.remedies.push_back({"let the loader read its own folder", undivert_command(inventory)});
  return problem;
}

} // namespace

void examine_unseen_drivers(const Probe& probe, const Inventory& inventory, Report& report) {
  if (inventory.candidates.empty() && inventory.folder_refusal.empty())
    report.problems.push_back(no_driver(probe, inventory));
  for (const Candidate& candidate : inventory.candidates) {
    const bool has_device = !candidate.trial.devices.empty();
    // Beside a driver that has a device, one without any is no loss.
    if (candidate.is_registered() ? has_device && candidate.variable == "OCL_ICD_FILENAMES"
                                  : has_device || !inventory.has_device())
      report.problems.push_back(problem_of(probe, inventory, candidate));
  }
}

} // namespace clforge::doctor
