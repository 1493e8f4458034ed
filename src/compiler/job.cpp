#include "compiler/job.hpp"

#include "base/text.hpp"
#include "support/installation.hpp"
#include "support/parallel.hpp"
#include "support/run.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <csignal>

namespace clforge::compiler {
namespace {

Outcome crash_of(const Job& job, const RunResult& result) {
  Finding finding{.kind = compile_error_kind, .location = {job.request.name}};
  if (result.status.signal == SIGALRM) {
    finding.message = fmt::format("the compiler did not finish within the limit of {} s",
                                  job.emit.empty() ? check_seconds : emit_seconds);
  } else if (contains(result.errors, "out of memory") || contains(result.errors, "bad_alloc")) {
    finding.message = "the compiler needs more memory than the limit of " + size_text(job_memory);
  } else {
    finding.message = "the compiler ended with " + result.status.text();
    finding.cause = trim(std::string_view(result.errors).substr(0, 400));
  }
  finding.hint = job.emit.empty()
                     ? "look for macros that each repeat the one before, or split the file"
                     : "LLVM cannot translate this program; ship its source, or a driver's binary";
  return {.report = {{finding}}, .crashed = true};
}

Command compiler_command(unsigned threads) {
  return {{installed_program("clforge-compiler"), std::to_string(threads),
           installed_data("ptx").parent_path()}};
}

std::string input_for(const std::vector<const Job*>& jobs) {
  std::string input;
  for (const Job* job : jobs)
    append_field(input, encode(*job));
  return input;
}

// Empty for the jobs that were lost, unless there was only one and it is known to be at fault.
std::vector<std::optional<Outcome>> outcomes_in(const RunResult& result,
                                                const std::vector<const Job*>& jobs) {
  std::vector<std::optional<Outcome>> outcomes(jobs.size());
  const auto fields = fields_of(result.output);
  for (std::size_t i = 0; i + 1 < fields.size(); i += 2)
    outcomes.at(std::stoul(std::string(fields[i]))) = decode_outcome(fields[i + 1]);
  if (jobs.size() == 1 && !outcomes[0])
    outcomes[0] = crash_of(*jobs[0], result);
  return outcomes;
}

std::vector<std::optional<Outcome>> run_together(const std::vector<const Job*>& jobs,
                                                 unsigned threads) {
  return outcomes_in(
      run(compiler_command(threads), {.input = input_for(jobs), .output_limit = job_memory}), jobs);
}

} // namespace

struct StartedJob::Running {
  Job job;
  Pipe input, output, errors;
  Process compiler{compiler_command(1),
                   {.input = input.read_end.get(),
                    .output = output.write_end.get(),
                    .errors = errors.write_end.get(),
                    .ends_with_thread = true}};
};

StartedJob::StartedJob(Job job) : running_(new Running{std::move(job)}) {
  Running& running = *running_;
  running.input.read_end.close();
  running.output.write_end.close();
  // Only the start of what it complains of is wanted, and it must not wait for a reader.
  ::fcntl(running.errors.write_end.get(), F_SETFL, O_NONBLOCK);
  // It reads all its input first. If it dies before that, `finish` says so.
  const std::string input = input_for({&running.job});
  std::ignore = ::write(running.input.write_end.get(), input.data(), input.size());
  running.input.write_end.close();
}

StartedJob::~StartedJob() = default;

Outcome StartedJob::finish() {
  Running& running = *running_;
  CapturedOutput output(job_memory);
  CapturedOutput errors(job_memory);
  while (running.output.read_end)
    output.read_from(running.output.read_end);
  running.compiler.wait_until(Clock::time_point::max());
  errors.drain(running.errors.read_end);
  const RunResult result = {
      .status = running.compiler.finish(), .output = output.take(), .errors = errors.take()};
  return std::move(*outcomes_in(result, {&running.job}).front());
}

std::vector<Outcome> run_jobs(const std::vector<const Job*>& jobs, unsigned threads) {
  std::vector<Outcome> outcomes(jobs.size());
  if (jobs.empty())
    return outcomes;
  auto first_try = run_together(jobs, std::min<std::size_t>(threads, jobs.size()));
  std::vector<std::size_t> lost;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    if (first_try[i])
      outcomes[i] = std::move(*first_try[i]);
    else
      lost.push_back(i);
  }
  parallel_for(lost.size(), threads, [&](std::size_t i, unsigned) {
    outcomes[lost[i]] = *run_together({jobs[lost[i]]}, 1).front();
  });
  return outcomes;
}

} // namespace clforge::compiler
