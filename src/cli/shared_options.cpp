#include "cli/shared_options.hpp"

#include "compiler/profiles.hpp"

namespace clforge::cli {
namespace {

using Words = std::vector<std::string>;

std::string noted(const std::string& help, const std::string& note) {
  return help + " (" + note + ")";
}

} // namespace

template <class T>
void add_environment_option(Subcommand& command, T& name, const std::string& note) {
  command.option("--env", name, "NAME", noted("Use this environment", note));
  command.suggest("--env", [] { return Words{"host", "reference"}; });
}

template <class T>
void add_target_option(Subcommand& command, T& address) {
  command.option("--target", address, "TARGET",
                 "ssh:HOST, adb[:SERIAL], slurm[:PARTITION] or local (default: the environment's)");
  command.suggest("--target", [] { return Words{"adb", "local", "slurm", "ssh:"}; });
}

template <class T>
void add_device_option(Subcommand& command, T& selector, const std::string& note) {
  command.option(
      "--device", selector, "SELECTOR",
      noted("builtin, cpu, gpu, or text in a device's, platform's or .icd file's name", note));
  command.suggest("--device", [] { return Words{"builtin", "cpu", "gpu", "accelerator"}; });
}

template <class T>
void add_profile_option(Subcommand& command, T& name_or_file, const std::string& note) {
  command.option("--profile", name_or_file, "NAME|FILE",
                 noted("A device profile, or a file from `clforge devices --json`", note));
  command.suggest("--profile", compiler::profile_names);
}

template <class T>
void add_filter_option(Subcommand& command, T& text) {
  command.option("--filter", text, "TEXT", "Only tests whose name holds this, with * for any text");
}

template void add_environment_option(Subcommand&, std::string&, const std::string&);
template void add_environment_option(Subcommand&, Words&, const std::string&);
template void add_target_option(Subcommand&, std::string&);
template void add_target_option(Subcommand&, Words&);
template void add_device_option(Subcommand&, std::string&, const std::string&);
template void add_device_option(Subcommand&, Words&, const std::string&);
template void add_profile_option(Subcommand&, std::string&, const std::string&);
template void add_profile_option(Subcommand&, Words&, const std::string&);
template void add_filter_option(Subcommand&, std::string&);
template void add_filter_option(Subcommand&, Words&);

void add_checks_option(Subcommand& command, std::string& list, const std::string& note) {
  command.option("--checks", list, "LIST",
                 noted("all, none, or some of bounds, races, same-value, barriers, uninitialized, "
                       "division, api, leaks; all leaves out same-value",
                       note));
}

void add_jobs_option(Subcommand& command, unsigned& jobs, const std::string& note) {
  command.option("-j,--jobs", jobs, "N", noted("Run at most N jobs at a time", note));
}

void add_timeout_option(Subcommand& command, double& seconds, const std::string& note) {
  command.option("--timeout", seconds, "SECONDS", noted("The time limit for each step", note));
}

void add_subject_argument(Subcommand& command, std::vector<std::string>& words) {
  command.option("command", words, "FILE | -- PROGRAM ARG...",
                 "A kernel test or Oclgrind .sim file, or a program and its arguments");
  command.require("command");
}

void add_json_flag(Subcommand& command, bool& json) {
  command.flag("--json", json, "Print the result as JSON");
}

void add_no_cache_flag(Subcommand& command, bool& no_cache) {
  command.flag("--no-cache", no_cache, "Neither read nor write the cache");
}

void add_dry_run_flag(Subcommand& command, bool& dry_run) {
  command.flag("--dry-run", dry_run, "Only say what would change");
}

} // namespace clforge::cli
