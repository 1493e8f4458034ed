#pragma once

#include "compiler/inputs.hpp"
#include "compiler/profiles.hpp"
#include "compiler/request.hpp"

namespace clforge::compiler {

struct CheckSettings {
  std::vector<std::string> options;   // Of clBuildProgram, one word each.
  std::vector<NamedProfile> profiles; // Empty for the default one.
  std::vector<std::string> allowed;   // The rules whose warnings are dropped.
  bool link = false; // The inputs are compiled apart and linked, not each a program of its own.
  bool use_cache = true;
  unsigned threads = 1;
};

struct CheckResult {
  std::vector<Finding> findings; // Each once, however many inputs and profiles led to it.
  std::vector<Dependency> dependencies;
  std::vector<std::string> refusing_profiles;
  bool crashed = false; // An error is the compiler's own failure, not a verdict on the source.

  bool ok() const { return refusing_profiles.empty(); }
};

Request request_for(const Input& input, std::vector<std::string> options,
                    const DeviceProfile& profile);

// Checks each input for each profile. Throws for options that no driver would take.
CheckResult check_inputs(const std::vector<Input>& inputs, CheckSettings settings);

} // namespace clforge::compiler
