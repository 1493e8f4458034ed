#include "testing/kernel/runner.hpp"

#include "base/text.hpp"
#include "testing/format/expected_findings.hpp"
#include "testing/format/simulation.hpp"
#include "testing/kernel/binding.hpp"
#include "testing/kernel/build_request.hpp"
#include "testing/kernel/comparison.hpp"
#include "testing/kernel/precompiled.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace clforge::runner {
namespace {

Outcome judge(const Launch& launch, const Binding& binding,
              const std::vector<std::optional<Comparison>>& outputs,
              const protocol::Launched& launched) {
  std::vector<std::string> faults;
  for (const protocol::Overrun& overrun : launched.overruns) {
    const Binding::Slot& slot = binding.slots.at(overrun.argument);
    const LaunchArgument& given = slot.output ? *slot.output : *slot.input;
    faults.push_back(
        given.place
            .error(fmt::format("the kernel wrote past the end of {}, at index {} of {}", slot.title,
                               overrun.offset / given.values.type().size(), given.values.length()))
            .message());
  }
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (!outputs[i] || outputs[i]->passed() != launch.expects_mismatch)
      continue;
    const std::string what =
        launch.expects_mismatch ? "all values match, and `expect_test_fail` says that they must not"
                                : std::string(trim(outputs[i]->report()));
    faults.push_back(
        binding.slots[i].output->place.error(binding.slots[i].title + ": " + what).message());
  }
  if (faults.empty())
    return {};
  if (!launch.note.empty())
    faults.push_back("note: " + launch.note);
  for (const std::string& note : binding.notes)
    faults.push_back("note: " + note);
  return {Status::fail, join(faults, "\n")};
}

// A program that is built in an agent, for as long as that agent lasts.
class Session {
public:
  Session(const Bench& bench, protocol::Build request, Seconds timeout, ExpectedFindings& expected)
      : bench_(bench), device_(*bench.device), show_(bench.show), expected_(expected),
        request_(std::move(request)), timeout_(timeout) {}
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() { device_.driver->put_back(std::move(agent_)); }

  const std::vector<protocol::Signature>& kernels() {
    if (!agent_ || !agent_->is_usable()) {
      agent_ = device_.driver->take_agent();
      kernels_ = build(request_).kernels;
      agent_->take_output();
      if (show_)
        agent_->keep_output(max_text_size);
    }
    return kernels_;
  }

  // The log, if it fails. A test may be about a bad -cl-std, as one of piglit's is.
  std::optional<std::string> build_empty_program() {
    if (request_.sources.empty())
      return std::nullopt;
    protocol::Build control = {
        .device = request_.device, .sources = {{empty_kernel}}, .options = request_.options};
    std::erase_if(control.options, is_standard_option);
    try {
      build(control);
      return std::nullopt;
    } catch (const RequestFailed& failed) {
      return failed.message();
    }
  }

  Outcome run(const Launch& launch) {
    const protocol::Signature& kernel = find_kernel(kernels(), launch.kernel, launch.place);
    const Binding binding = bind_arguments(launch, kernel, device_.driver->checks());
    if (const auto reason = beyond_device(binding.request, device_.profile()))
      return {Status::skip, *reason};

    std::vector<std::optional<Comparison>> outputs(binding.slots.size());
    for (std::size_t i = 0; i < outputs.size(); ++i)
      if (binding.slots[i].output)
        outputs[i].emplace(*binding.slots[i].output, !binding.slots[i].input);
    std::string piece;
    const auto supply = [&](std::size_t i, std::uint64_t offset) -> std::string_view {
      binding.read_content(i, offset, piece);
      return piece;
    };
    const auto accept = [&](std::size_t i, std::uint64_t offset, std::string_view actual) {
      if (outputs[i])
        outputs[i]->compare(offset, actual);
      else if (show_)
        show_(agent_->take_output() +
              dump_text(*binding.slots[i].input, kernel.parameters[i].name, offset, actual));
    };
    try {
      return judge(
          launch, binding, outputs,
          agent_->launch(binding.request, launch.timeout.value_or(timeout_), supply, accept));
    } catch (const RequestFailed& refused) {
      return explain(refused.failure, launch, binding.request);
    }
  }

  // Runs `step`, and turns what it throws into an outcome with the driver's output.
  Outcome attempt(const std::function<Outcome()>& step) {
    Outcome outcome;
    try {
      outcome = failing_if_lost(step);
    } catch (const AgentLost& lost) {
      outcome = {lost.timed_out ? Status::timeout : Status::crash, lost.what()};
    } catch (const Error& error) {
      outcome = {Status::fail, error.what()};
    }
    if (agent_)
      outcome.output = agent_->take_output();
    if (agent_ && agent_->journal)
      expected_.judge(agent_->journal->take_findings(), outcome);
    // Oclgrind prints the faults that it finds, each with this line, and lets the launch succeed.
    if (outcome.status == Status::pass && device_.profile().platform() == "Oclgrind" &&
        contains(outcome.output, "\n\tKernel: "))
      outcome = {Status::fail, "Oclgrind found a fault in the kernel", std::move(outcome.output)};
    return outcome;
  }

private:
  protocol::Built build(const protocol::Build& request) {
    if (bench_.precompiled.empty() || request.sources.empty())
      return agent_->build(request, timeout_);
    return agent_->build(precompiled_build(request, bench_, *agent_, timeout_), timeout_);
  }

  static Outcome explain(const protocol::Failure& failure, const Launch& launch,
                         const protocol::Launch& request) {
    if (failure.status == CL_IMAGE_FORMAT_NOT_SUPPORTED)
      return {Status::skip, "the device does not support the format of an image"};
    Error error = launch.place.error(failure.message);
    for (std::size_t i = 0; i < request.local_size.size(); ++i)
      if (failure.status == CL_INVALID_WORK_GROUP_SIZE &&
          request.global_size[i] % request.local_size[i] != 0)
        error = Error(error).because(
            fmt::format("the global size {} is no multiple of the local size {}",
                        request.global_size[i], request.local_size[i]));
    return {Status::fail, error.what()};
  }

  const Bench& bench_;
  const Device& device_;
  const std::function<void(std::string_view)>& show_;
  ExpectedFindings& expected_;
  protocol::Build request_;
  Seconds timeout_;
  std::unique_ptr<Agent> agent_;
  std::vector<protocol::Signature> kernels_;
};

} // namespace

void run_kernel_tests(const KernelTests& tests, const std::vector<std::string>& project_options,
                      const Bench& bench, const std::vector<std::size_t>& chosen,
                      const TestGroup::Report& report) {
  std::span<const std::size_t> left = chosen;
  const auto report_all = [&](const Outcome& outcome) {
    for (const std::size_t test : left)
      report(test, outcome);
  };
  const KernelProgram& program = tests.program;
  if (const auto reason = why_not_built(program, bench.device->profile()))
    return report_all({Status::skip, *reason});

  ExpectedFindings expected;
  if (tests.launch_count > 0 && !bench.device->driver->is_watched())
    for (const Source& source : program.sources)
      expected.read(source.text, source.name, source.first_line);
  if (const auto reason = expected.unmet_by(bench.device->driver->checks()))
    return report_all({Status::skip, *reason});

  Session session(bench, build_request(tests, project_options, *bench.device, bench.use_cache),
                  program.timeout.value_or(bench.timeout), expected);
  std::vector<protocol::Signature> kernels;
  const auto build = [&] {
    try {
      kernels = session.kernels();
      if (!program.kernel.empty() && !program.expectation.must_fail)
        find_kernel(kernels, program.kernel, program.kernel_place);
      return program.expectation.judge_success();
    } catch (const RequestFailed& failed) {
      if (!failed.failure.is_refusal)
        throw;
      return program.expectation.judge_failure(failed.message(),
                                               [&] { return session.build_empty_program(); });
    }
  };
  // A connection that is lost in the build costs one test, and the next builds again.
  Outcome built = session.attempt(build);
  for (; built.is_malformed && left.size() > 1; built = session.attempt(build)) {
    report(left.front(), built);
    left = left.subspan(1);
  }
  if (built.status != Status::pass || tests.launch_count == 0)
    return report_all(built);

  const auto run = [&](std::size_t test) {
    return parse_and_run(
        [&] { return tests.launch(test, kernels); },
        [&](const Launch& launch) { return session.attempt([&] { return session.run(launch); }); });
  };
  // Any launch may be the one to give an expected finding, so all run, whichever are chosen.
  std::vector<Outcome> outcomes;
  while (!expected.empty() && outcomes.size() < tests.launch_count)
    outcomes.push_back(run(outcomes.size()));
  for (const std::size_t test : left) {
    Outcome outcome = outcomes.empty() ? run(test) : outcomes[test];
    expected.judge_missing(outcome);
    report(test, std::move(outcome));
  }
}

} // namespace clforge::runner
