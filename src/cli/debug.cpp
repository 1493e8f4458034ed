#include "cli/device_profile.hpp"
#include "cli/shared_options.hpp"
#include "cli/subcommands.hpp"
#include "device/check_selection.hpp"
#include "device/settings.hpp"
#include "device/work_item_choice.hpp"
#include "sanitize/debugger.hpp"

namespace clforge::cli {
namespace {

struct Options {
  std::vector<std::string> command;
  std::string work_item = environment_variable(device::work_item_variable);
  std::string checks = environment_variable(device::checks_variable);
  std::string filter;
  std::string profile;
  bool in_place = false;
};

Exit run(const Options& options) {
  device::WorkItemChoice::parse(options.work_item);
  device::Checks checks = device::Checks::parse(options.checks.empty() ? "all" : options.checks);
  checks.leaks = false; // There is no line to stop at.
  Variables variables = device_profile_variables(options.profile);
  variables[device::checks_variable] = checks.text();
  variables[device::work_item_variable] = options.work_item;
  if (options.in_place)
    sanitize::run_for_debugger(options.command, variables);
  return sanitize::run_debugger(options.command, options.filter, variables).ok()
             ? Exit::ok
             : Exit::could_not_run;
}

} // namespace

void add_debug(Subcommand root) {
  Subcommand command = root.add("debug", "Open gdb on the kernels of a program or a kernel test");
  Options& options = command.on_run(run);
  add_subject_argument(command, options.command);
  command.option("--work-item", options.work_item, "X,Y,Z",
                 "The global id to stop in, or all (default: the first to reach a breakpoint)");
  add_checks_option(command, options.checks, "default: all");
  add_filter_option(command, options.filter);
  add_profile_option(command, options.profile, "the built-in device takes it on");
  command.flag("--in-place", options.in_place,
               "Start no gdb, and become the program; for a debugger's exec-wrapper");
  command.footer("Example:\n  clforge debug --work-item 5,0,0 -- ./blur in.png\n"
                 "  (gdb) break blur.cl:12\n  (gdb) run");
}

} // namespace clforge::cli
