#include "testing/host/runner.hpp"

#include "base/text.hpp"
#include "target/targets.hpp"
#include "testing/format/expected_findings.hpp"
#include "testing/host/builder.hpp"

#include <fmt/core.h>

namespace clforge::runner {
namespace {

using Goal = HostBuilder::Goal;
using Stage = HostBuilder::Stage;

// A limit that suits a kernel may be too short for a C++ compiler.
Seconds build_limit(const HostTest& test, const Bench& bench) {
  return std::max(test.timeout.value_or(bench.timeout), Seconds(60));
}

Outcome run_build_test(const HostTest& test, const Bench& bench, Goal goal) {
  const Seconds limit = build_limit(test, bench);
  const HostBuilder::Build build = bench.host.build(test.sources, goal, limit);
  if (build.stage == Stage::done)
    return test.expectation.judge_success();
  if (build.stage == Stage::broke)
    return {Status::crash, build.log};
  if (goal == Goal::executable && build.stage == Stage::compile_failed)
    return {Status::fail, "it does not compile, so it was never linked:\n" + build.log};

  return test.expectation.judge_failure(build.log, [&] {
    const auto control = bench.host.build_empty(test.sources, goal, limit);
    return control.stage == Stage::done ? std::nullopt : std::optional(control.log);
  });
}

Outcome judge(RunResult result, const HostTest& test, Seconds timeout) {
  if (auto outcome = abnormal_end(result, timeout))
    return *outcome;
  if (result.status.code == test.exit_status)
    return {Status::pass, "", std::move(result.output)};
  if (result.status.code == skip_status) {
    const std::string_view reason = split(trim(result.output), '\n').back();
    return {Status::skip,
            reason.empty() ? "the program exited with status 77" : std::string(reason)};
  }
  return {Status::fail,
          fmt::format("the program ended with {}, not {}", result.status.text(), test.exit_status),
          std::move(result.output)};
}

} // namespace

Outcome run_header_test(const HostTest& test, const Bench& bench) {
  return run_build_test(test, bench, Goal::syntax);
}

Outcome run_link_test(const HostTest& test, const Bench& bench) {
  return run_build_test(test, bench, Goal::executable);
}

Outcome run_program_test(const HostTest& test, const Bench& bench) {
  if (const auto reason = test.requirements.unmet_by(bench.device->profile()))
    return {Status::skip, *reason};
  const Driver& driver = *bench.device->driver;
  ExpectedFindings expected;
  if (!driver.is_watched())
    expected.read(read_text_file(test.sources.files.front()), test.sources.files.front());
  if (const auto reason = expected.unmet_by(driver.checks()))
    return {Status::skip, *reason};
  const auto build = bench.host.build(test.sources, Goal::executable, build_limit(test, bench));
  if (build.stage != Stage::done)
    return {build.stage == Stage::broke ? Status::crash : Status::fail, build.log};
  if (const std::string& triple = bench.environment.toolchain.triple;
      !triple.empty() && !bench.environment.target)
    return {Status::skip,
            fmt::format("it was built for {}, which this machine cannot run", triple)};

  Command command = {test.arguments, test.sources.folder};
  command.words.insert(command.words.begin(), build.executable);
  if (const auto& target = bench.environment.target) {
    for (const fs::path& path : bench.environment.kernel_files)
      target->send(path);
    command.folder = target->send(command.folder);
    command.words.front() = target->send(build.executable);
  }
  const Seconds timeout = test.timeout.value_or(bench.timeout);
  if (driver.checks() == device::Checks() || driver.is_watched())
    return judge(run_on_device(std::move(command), bench, timeout), test, timeout);

  JournalFile journal;
  journal.name_in(command.variables);
  Outcome outcome = judge(run_on_device(std::move(command), bench, timeout), test, timeout);
  expected.judge(journal.take_findings(), outcome);
  expected.judge_missing(outcome);
  return outcome;
}

RunResult run_on_device(Command command, const Bench& bench, Seconds timeout,
                        std::size_t output_limit) {
  command.variables.merge(bench.device->program_variables());
  return run_in(bench.environment, std::move(command),
                {.timeout = timeout, .merge_errors = true, .output_limit = output_limit});
}

std::optional<Outcome> abnormal_end(const RunResult& result, Seconds timeout) {
  if (result.timed_out)
    return {{Status::timeout,
             fmt::format("the program was still running after {:g} s", timeout.count()),
             result.output}};
  if (result.status.signal != 0)
    return {{Status::crash, "the program ended with " + result.status.text(), result.output}};
  return std::nullopt;
}

} // namespace clforge::runner
