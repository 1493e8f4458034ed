#include "testing/kernel/build_request.hpp"

#include "program/build_flags.hpp"

#include <fmt/core.h>

namespace clforge::runner {
namespace {

// As piglit does: what the device reports, within the test's limits. A 3.0 device reports 1.2 if it
// lacks a part of 2.0, and then runs the tests that ask for 3.0 but not those that ask for 2.0.
std::optional<int> language_for(const KernelProgram& program, const DeviceProfile& device) {
  int version = device.language_version();
  if (program.language_max != 0)
    version = std::min(version, program.language_max);
  if (version >= program.language_min)
    return version;
  return device.supports_language(program.language_min) ? std::optional(program.language_min)
                                                        : std::nullopt;
}

} // namespace

std::optional<std::string> why_not_built(const KernelProgram& program,
                                         const DeviceProfile& device) {
  if (auto reason = program.requirements.unmet_by(device))
    return reason;
  if (language_for(program, device))
    return std::nullopt;
  return fmt::format("it needs OpenCL C {}, and the device has {}",
                     version_text(program.language_min), version_text(device.language_version()));
}

protocol::Build build_request(const KernelTests& tests,
                              const std::vector<std::string>& project_options, const Device& device,
                              bool use_cache) {
  const KernelProgram& program = tests.program;
  std::vector<std::string> words = program.options;
  if (!program.sources.empty()) {
    // There is no -cl-std for 1.0.
    const std::optional<int> language = language_for(program, device.profile());
    words = program.options_after(split_build_options(project_options),
                                  language > 100 ? language : std::nullopt);
    if (tests.launch_count > 0 && device.profile().api_version() >= 120)
      words.emplace_back("-cl-kernel-arg-info");
  }
  return {device.index,        program.sources,         program.binary,
          program.binary_name, as_given_options(words), use_cache};
}

} // namespace clforge::runner
