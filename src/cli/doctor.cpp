#include "doctor/doctor.hpp"
#include "cli/shared_options.hpp"
#include "cli/subcommands.hpp"
#include "deploy/project_targets.hpp"
#include "support/terminal.hpp"

namespace clforge::cli {
namespace {

struct Options {
  std::string environment = "host";
  std::string target;
  fs::path program;
  double timeout = 20;
  bool json = false;
};

Exit run(const Options& options) {
  const doctor::Report report = doctor::examine(
      environment_on(Manifest::find(), options.environment, options.target, Purpose::examine),
      {options.program, Seconds(options.timeout)});
  print(options.json ? report.json() : report.text(uses_colour(stdout)));
  return report.has_errors() ? Exit::faults_found : Exit::ok;
}

} // namespace

void add_doctor(Subcommand root) {
  Subcommand command = root.add("doctor", "Find out why OpenCL does not work, and how to mend it");
  Options& options = command.on_run(run);
  command.option("--program", options.program, "PROGRAM",
                 "Follow the loader that this program, script or library gets");
  add_environment_option(command, options.environment);
  add_target_option(command, options.target);
  add_timeout_option(command, options.timeout, "default: 20; a kernel gets three times that");
  add_json_flag(command, options.json);
  command.footer("It changes nothing, and prints the commands that would.\n"
                 "Examples:\n"
                 "  clforge doctor --program darktable\n"
                 "  clforge doctor --target ssh:lab");
}

} // namespace clforge::cli
