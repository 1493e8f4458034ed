#include "deploy/project_targets.hpp"

#include "base/text.hpp"
#include "deploy/deployment.hpp"
#include "deploy/pulled_files.hpp"
#include "project/environments.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge {
namespace {

// The files and folders that `[kernels]` names. A pattern stands for the folder that it starts in.
std::vector<fs::path> kernel_places(const Manifest& manifest) {
  std::vector<fs::path> places = manifest.kernels.includes;
  for (fs::path path : manifest.kernels.files) {
    while (!fs::exists(path) && path.native().find_first_of("*?[") != std::string::npos)
      path = path.parent_path();
    places.push_back(path);
  }
  std::erase_if(places, [](const fs::path& path) { return !fs::exists(path); });
  return places;
}

} // namespace

std::vector<ProjectTargets::Visit> ProjectTargets::plan(std::vector<std::string> environments,
                                                        const std::vector<std::string>& targets) {
  if (environments.empty())
    environments = {"host"};
  std::vector<Visit> visits;
  for (const std::string& name : environments) {
    if (described_.contains(name))
      continue;
    const Environment& environment = described_[name] = describe_environment(manifest_, name);
    std::vector<std::string> texts = targets.empty() ? environment.targets : targets;
    if (texts.empty())
      texts = {"local"};
    for (const TargetAddress& address : parse_targets(texts)) {
      auto visit = std::find_if(visits.begin(), visits.end(), [&](const Visit& other) {
        return other.address.name == address.name;
      });
      if (visit == visits.end())
        visit = visits.insert(visits.end(), {address});
      visit->environments.push_back(name);
    }
  }
  return visits;
}

std::vector<Environment> ProjectTargets::reach(const Visit& visit, const std::stop_token& stop) {
  std::vector<Environment> environments;
  environments.reserve(visit.environments.size());
  for (const std::string& name : visit.environments)
    environments.push_back(reach_one(described_.at(name), visit.address, stop));
  return environments;
}

Environment ProjectTargets::reach_one(Environment environment, const TargetAddress& address,
                                      const std::stop_token& stop) {
  const bool is_local = address.kind == TargetAddress::Kind::local;
  const bool is_about_deployment = purpose_ == Purpose::manage || purpose_ == Purpose::suite;
  if (is_local && !is_about_deployment && environment.emulator.empty() &&
      !environment.takes_files_from_target())
    return environment;
  environment = targets_.reach(std::move(environment), address, stop);
  if (purpose_ == Purpose::manage)
    return environment;
  if (manifest_)
    environment.kernel_files = kernel_places(*manifest_);
  if (manifest_ && purpose_ != Purpose::bare && (!is_local || is_about_deployment))
    deploy::use_deployment(*manifest_, environment, purpose_ != Purpose::look);
  deploy::take_target_files(manifest_, environment, purpose_ != Purpose::look);
  return environment;
}

Environment environment_on(const std::optional<Manifest>& manifest, const std::string& name,
                           const std::string& target, Purpose purpose) {
  ProjectTargets targets(manifest, purpose);
  const auto visits =
      targets.plan({name}, target.empty() ? std::vector<std::string>() : std::vector{target});
  if (visits.size() > 1)
    throw Error(fmt::format("the environment `{}` has {}", name, counted(visits.size(), "target")))
        .hint("choose one with `--target`");
  return targets.reach(visits.front()).front();
}

} // namespace clforge
