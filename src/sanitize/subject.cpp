#include "sanitize/subject.hpp"

#include "base/text.hpp"
#include "project/manifest.hpp"
#include "support/terminal.hpp"
#include "target/builtin.hpp"
#include "testing/format/simulation.hpp"
#include "testing/host/builder.hpp"

#include <csignal>
#include <future>
#include <numeric>

namespace clforge::sanitize {
namespace {

using namespace runner;

constexpr std::chrono::milliseconds poll_interval(20);
// The user is watching, and can interrupt.
constexpr Seconds no_timeout(1e7);

} // namespace

bool names_kernel_file(const std::vector<std::string>& words) {
  const fs::path first = words.front();
  if (is_folder(first) && !find_program(first.native()))
    throw Error(in_quotes(words[0]) + " is a folder")
        .hint("give one file; `clforge test --device builtin` checks many");
  const std::string suffix = lower(first.extension().native());
  if (!contains(" .cl .clc .clcpp .ocl .sim .program_test ", " " + suffix + " ") &&
      !lower(first.native()).ends_with(".cl.c"))
    return false;
  if (words.size() > 1)
    throw Error(in_quotes(words[1]) + " comes after the file " + in_quotes(words[0]))
        .hint("give one file; `clforge test --device builtin` checks many");
  return true;
}

void require_launches(const fs::path& file) {
  const std::string text = read_file(file);
  if (!is_simulation(file) && !is_program_test(file) && !has_test_comment(text))
    throw Error(in_quotes(file.native()) + " has no launch to run")
        .because("it has no `/*! [config] ... !*/` comment")
        .hint("add one with a `[test]`, or name the program that uses it: `-- PROGRAM`");
}

Variables program_variables() {
  Variables variables = builtin_only_variables();
  variables.merge(builtin_defaults());
  return variables;
}

ProjectOptions project_options() {
  const auto manifest = Manifest::find();
  return manifest ? ProjectOptions{manifest->folder(), manifest->kernels.build_options()}
                  : ProjectOptions{};
}

ExitStatus run_in_foreground(const Command& command, const std::function<void()>& poll,
                             int output) {
  auto no_interrupts = hold_interrupts();
  Process process(command, {STDIN_FILENO, output, STDERR_FILENO, true, true});
  {
    const InterruptDiversion diversion([&](int signal, bool is_from_terminal) {
      if (!is_from_terminal)
        ::kill(process.id(), signal);
    });
    no_interrupts.unlock();
    while (!process.wait_until(Clock::now() + poll_interval))
      poll();
  }
  return process.finish();
}

ExitStatus run_kernel_file(const fs::path& file, const Variables& variables,
                           const std::function<void(std::string_view)>& show,
                           const std::function<void()>& poll) {
  require_launches(file);
  const TestGroup group = discover_tests({file}, project_options()).at(0);
  const Environment environment = {.variables = variables};
  const Device device = select_devices(environment, {builtin_name}).at(0);
  HostBuilder host(environment);
  std::vector<std::size_t> all(group.labels.size());
  std::iota(all.begin(), all.end(), 0);

  std::vector<Outcome> outcomes(all.size());
  auto launches = std::async(std::launch::async, [&] {
    group.run({environment, &device, host, no_timeout, true, show}, all,
              [&](std::size_t test, Outcome outcome) {
                show(outcome.output);
                outcomes[test] = std::move(outcome);
              });
  });
  while (launches.wait_for(poll_interval) != std::future_status::ready)
    poll();
  poll();
  launches.get();

  ExitStatus status;
  for (const std::size_t test : all) {
    const Outcome& outcome = outcomes[test];
    if (outcome.is_malformed)
      throw Error(outcome.message);
    if (is_failure(outcome.status))
      status.code = 1;
    // A failed build is the outcome of all.
    if (outcome.status != Status::pass &&
        (test == 0 || outcome.message != outcomes[test - 1].message))
      print_to_stderr(group.name_of(test) +
                      (is_failure(outcome.status) ? " fails" : " is skipped") + ":\n" +
                      indented(outcome.message, "  "));
  }
  return status;
}

} // namespace clforge::sanitize
