#include "base/text.hpp"
#include "cli/check_options.hpp"
#include "cli/report_option.hpp"
#include "cli/shared_options.hpp"
#include "cli/subcommands.hpp"
#include "compiler/check_cache.hpp"
#include "compiler/lint_rules.hpp"
#include "support/installation.hpp"
#include "support/json.hpp"
#include "support/terminal.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <thread>

namespace clforge::cli {
namespace {

using namespace compiler;

struct Options : CheckOptions {
  ReportOption sarif{ReportOption::Format::sarif};
  bool json = false;
  bool join = false;
  bool link = false;
  bool watch = false;
  bool list = false;
  unsigned jobs = 0;
};

Exit list_profiles_and_lints() {
  std::vector<std::vector<std::string>> profiles = {{"PROFILE", "DEVICE", "VERSION"}};
  for (const std::string& name : profile_names()) {
    const DeviceProfile profile = load_profiles(name).front().profile;
    profiles.push_back({name, profile.name(), "OpenCL " + version_text(profile.api_version())});
  }
  std::vector<std::vector<std::string>> lints = {{"LINT", "REASON"}};
  for (const LintRule& rule : rules::all)
    lints.push_back({std::string(rule.name), std::string(rule.reason)});
  print(table_text(profiles) + "\n" + table_text(lints));
  return Exit::ok;
}

Inputs inputs_for(const Options& options, const std::optional<Manifest>& manifest) {
  if (!options.files.empty())
    return find_inputs(options.files);
  if (!manifest)
    throw Error("there is nothing to check")
        .because("no file was named, and this folder is in no project with a clforge.toml")
        .hint("name files or folders, or `-` for standard input");
  std::vector<fs::path> paths = manifest->kernels.files;
  Inputs inputs = find_inputs(paths.empty() ? std::vector{manifest->folder()} : paths);
  for (Input& input : inputs.found)
    input.name = display_path(input.name);
  return inputs;
}

std::string summary(std::size_t files, const CheckSettings& settings, const CheckResult& result) {
  std::string text = fmt::format("checked {}: {}, {}\n", counted(files, "file"),
                                 counted(count_of(result.findings, Severity::error), "error"),
                                 counted(count_of(result.findings, Severity::warning), "warning"));
  if (!settings.profiles.empty())
    text += result.ok() ? "no profile refuses\n"
                        : "refused by: " + join(result.refusing_profiles, ", ") + "\n";
  return text;
}

// Adds to `watched` the files whose change could change the result.
Exit check_once(const Options& options, std::vector<Dependency>& watched) {
  options.sarif.start();
  const std::optional<Manifest> manifest = options.manifest();
  CheckSettings settings = options.settings(manifest);
  settings.link = options.link;
  settings.threads = options.jobs != 0 ? options.jobs : settings.threads;
  const Inputs inputs = inputs_for(options, manifest);
  for (const Error& failure : inputs.failures)
    print_error(failure.what());
  if (inputs.found.empty())
    return Exit::could_not_run;

  const CheckResult result =
      check_inputs(options.join ? std::vector{joined(inputs.found)} : inputs.found, settings);
  watched.insert(watched.end(), result.dependencies.begin(), result.dependencies.end());
  options.sarif.write([&] { return json_text(findings_sarif(result.findings, version())); });
  if (options.json) {
    nlohmann::json report = findings_json(result.findings);
    report["refused_by"] = result.refusing_profiles;
    print(json_text(report));
  } else {
    print(findings_text(result.findings, uses_colour(stdout)));
    print_to_stderr(summary(inputs.found.size(), settings, result));
  }
  return !inputs.failures.empty()         ? Exit::could_not_run
         : options.fails(result.findings) ? Exit::faults_found
                                          : Exit::ok;
}

// What `check_once` would start from: the manifest, the profile files and the inputs.
std::string starting_point(const Options& options) {
  try {
    FileStates files;
    const std::optional<Manifest> manifest = options.manifest();
    std::string state = manifest ? files.of(manifest->file).hash : "";
    for (const std::string& profile : options.profiles)
      state += files.of(profile).hash;
    for (const Input& input : inputs_for(options, manifest).found)
      state += input.name + files.of(input.name).hash;
    return state;
  } catch (const Error& error) {
    return error.what();
  }
}

// Polls by content, which also works for editors that save by rename and on network folders.
[[noreturn]] void watch(const Options& options) {
  for (const fs::path& file : options.files)
    if (file == "-" || fs::is_other(file))
      throw Error("cannot watch standard input or a pipe").hint("name a file or a folder");
  inputs_for(options, options.manifest());
  while (true) {
    const std::string start = starting_point(options);
    std::vector<Dependency> watched;
    try {
      check_once(options, watched);
    } catch (const Error& error) {
      print_error(error.what());
    }
    print_to_stderr("watching for changes; Ctrl-C ends it\n");
    do
      std::this_thread::sleep_for(std::chrono::milliseconds(150));
    while (starting_point(options) == start && FileStates().match(watched));
  }
}

Exit run(const Options& options) {
  if (options.list)
    return list_profiles_and_lints();
  if (options.watch)
    watch(options);
  std::vector<Dependency> ignored;
  return check_once(options, ignored);
}

} // namespace

void add_check(Subcommand root) {
  Subcommand command =
      root.add("check", "Find errors and portability faults in kernels, with no device");
  Options& options = command.on_run(run);
  command.option("files", options.files, "FILE...",
                 "Files, folders, or - for standard input; without any, the project's kernels");
  options.add_to(command);
  command.flag("--join", options.join, "The files are one text, as for clCreateProgramWithSource");
  command.flag("--link", options.link, "The files are compiled apart, as for clLinkProgram");
  command.exclude("--join", "--link");
  add_json_flag(command, options.json);
  options.sarif.add_to(command);
  command.flag("--watch", options.watch, "Check again whenever a file changes");
  command.flag("--list", options.list, "List the profiles and the lints");
  for (const char* name : {"--json", "--sarif", "--watch"})
    command.exclude("--list", name);
  add_jobs_option(command, options.jobs);
  command.footer("Examples:\n"
                 "  clforge check blur.cl -I include -D RADIUS=3\n"
                 "  clforge check kernels/ --profile nvidia --profile embedded --strict");
}

} // namespace clforge::cli
