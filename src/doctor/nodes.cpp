#include "doctor/nodes.hpp"

#include "base/text.hpp"
#include "doctor/commands.hpp"

#include <fmt/core.h>

namespace clforge::doctor {
namespace {

Remedy open_sandbox(const Probe& probe, const Gpu& gpu, const Paths& nodes) {
  if (const std::string app = probe.variable("FLATPAK_ID"); !app.empty())
    return {"outside this Flatpak, give it the devices",
            Command{{"flatpak", "override", "--user", "--device=all", app}}.text()};
  if (const std::string snap = probe.variable("SNAP_NAME"); !snap.empty())
    return {"give this snap the GPU", as_root(probe, {{"snap", "connect", snap + ":opengl"}})};
  if (!probe.variable("SLURM_JOB_ID").empty())
    return {"ask Slurm for a GPU, with `--gres=gpu:1` or, where you start the job",
            "export SLURM_GRES=gpu:1"};
  std::vector<std::string> options;
  for (const fs::path& node : nodes)
    options.push_back("--device " + node.string());
  return {fmt::format("if this is a container, start it with `{}`",
                      gpu.vendor == Vendor::nvidia ? "--gpus all" : join(options, " "))};
}

Problem forbidden(const Probe& probe, const Gpu& gpu, const File& node) {
  const bool has_group = !node.group.empty() && node.group != "root";
  Problem problem = {.cause = "node-permission",
                     .message = fmt::format("you have no permission to use `{}`, the node of {}",
                                            node.path.native(), gpu.name()),
                     .detail = has_group ? fmt::format("it is for the group `{}`", node.group)
                                         : "it is for its owner alone"};
  if (!probe.variable("SSH_CONNECTION").empty())
    problem.detail += "; a login at the screen is lent the node, but one over ssh is not";
  if (has_group)
    problem.remedies.push_back(
        {"join the group, and log in again",
         as_root(probe, {{"usermod", "-aG", node.group}}) + " \"$(id -un)\""});
  problem.remedies.push_back(
      {has_group ? "or, until the next boot" : "until the next boot",
       fmt::format("{} \"u:$(id -un):rw\" {}", as_root(probe, {{"setfacl", "-m"}}),
                   shell_quote(node.path.native()))});
  return problem;
}

} // namespace

bool is_in_container(const Probe& probe) {
  return probe.first({"/.dockerenv", "/run/.containerenv"}) ||
         !probe.variable("KUBERNETES_SERVICE_HOST").empty();
}

std::optional<Problem> node_problem(const Probe& probe, const Gpu& gpu, const Paths& nodes) {
  for (const fs::path& path : nodes) {
    const auto node = probe.first({path}, 1);
    if (node && !node->is_writable)
      return forbidden(probe, gpu, *node);
    if (!node || !node->refusal.empty())
      return Problem{
          .cause = "hidden-node",
          .message = fmt::format("a sandbox hides `{}`, the node of {}", path.native(), gpu.name()),
          .detail = node ? "its permissions allow it, but opening it gives: " + node->refusal
                         : "the kernel has the device, but the node is not in /dev",
          .remedies = {open_sandbox(probe, gpu, nodes)}};
  }
  return std::nullopt;
}

} // namespace clforge::doctor
