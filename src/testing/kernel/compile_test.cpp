#include "testing/kernel/compile_test.hpp"

#include "base/text.hpp"
#include "compiler/checker.hpp"
#include "compiler/offline_compiler.hpp"
#include "program/build_flags.hpp"
#include "testing/format/kernel_test.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge::runner {
namespace {

// The test's own file if that is all of the program. Otherwise one text.
compiler::Input input_for(const TestFile& file, const KernelProgram& program,
                          std::vector<std::string>& options) {
  const bool is_cxx = lower(file.path.extension().native()) == ".clcpp";
  if (program.sources.size() == 1 && !file.program && !file.is_all_sections())
    return {file.name, std::nullopt, is_cxx};
  return {file.name, compiler::one_text(program.sources, options), is_cxx};
}

Outcome by_own_compiler(const KernelProgram& program, const compiler::Input& input,
                        const std::vector<std::string>& options,
                        const std::vector<compiler::NamedProfile>& profiles, const Bench& bench) {
  Outcome outcome = {Status::skip};
  for (const compiler::NamedProfile& named : profiles) {
    if (const auto reason = program.requirements.unmet_by(named.profile)) {
      if (outcome.status == Status::skip)
        outcome.message = *reason;
      continue;
    }
    const auto result = compiler::check_inputs(
        {input}, {.options = options, .profiles = {named}, .use_cache = bench.use_cache});
    std::vector<Finding> errors;
    for (const Finding& finding : result.findings)
      if (finding.severity == Severity::error)
        errors.push_back(finding);
    // Options that it does not know were thrown, so it needs no control.
    outcome = result.crashed ? Outcome{Status::crash, findings_text(errors)}
              : result.ok()  ? program.expectation.judge_success()
                             : program.expectation.judge_failure(findings_text(errors),
                                                                 [] { return std::nullopt; });
    if (outcome.status != Status::pass)
      return {outcome.status, fmt::format("for profile `{}`: {}", named.name, outcome.message), "",
              false, std::move(errors)};
  }
  return outcome;
}

compiler::OfflineRun run_offline_compiler(const compiler::Input& input,
                                          const std::vector<std::string>& options,
                                          const Bench& bench, Seconds limit) {
  try {
    return compiler::run_offline_compiler(bench.environment, input, options, limit);
  } catch (const Error& error) {
    throw CannotRun(error);
  }
}

Outcome by_offline_compiler(const KernelProgram& program, const compiler::Input& input,
                            const std::vector<std::string>& options, const Bench& bench) {
  const Seconds limit = program.timeout.value_or(bench.timeout);
  const compiler::OfflineRun result = run_offline_compiler(input, options, bench, limit);
  if (result.timed_out)
    return {Status::timeout,
            fmt::format("the compiler was still running after {:g} s", limit.count())};
  if (result.status.signal != 0)
    return {Status::crash, "the compiler ended with " + result.status.text(), result.output};
  if (result.ok())
    return program.expectation.judge_success();
  return program.expectation.judge_failure(result.log(), [&] {
    const RunResult control =
        run_offline_compiler({input.name, empty_kernel}, options, bench, limit);
    return control.ok() ? std::nullopt : std::optional(control.output);
  });
}

} // namespace

Outcome run_compile_test(TestFile file, const std::vector<std::string>& project_options,
                         const Bench& bench) {
  if (!file.tests.empty())
    throw file.tests.front()
        .place.error("a test of kind `compile` runs nothing, so it can have no `[test]`")
        .hint("remove `kind: compile` to run the kernel on a device");
  std::vector<compiler::NamedProfile> profiles;
  for (const Entry& entry : file.config.entries)
    if (entry.key == "profile")
      for (auto& profile : compiler::load_profiles(entry.value, file.path.parent_path()))
        profiles.push_back(std::move(profile));
  if (profiles.empty())
    profiles = compiler::load_profiles(compiler::default_profile);
  std::erase_if(file.config.entries, [](const Entry& entry) { return entry.key == "profile"; });

  const KernelProgram program = parse_kernel_program(file);
  if (program.sources.empty())
    throw file.config.place.error("a test of kind `compile` needs source, not a binary");
  std::optional<int> language;
  if (program.language_min != 0 || program.language_max != 0)
    language = std::max(program.language_min,
                        std::min(120, program.language_max ? program.language_max : 120));
  std::vector<std::string> options =
      program.options_after(split_build_options(project_options), language);
  const compiler::Input input = input_for(file, program, options);
  return bench.environment.kernel_compiler.empty()
             ? by_own_compiler(program, input, options, profiles, bench)
             : by_offline_compiler(program, input, options, bench);
}

} // namespace clforge::runner
