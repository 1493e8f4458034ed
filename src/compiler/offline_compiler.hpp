#pragma once

// An environment's `kernel-compiler`.

#include "compiler/inputs.hpp"
#include "support/run.hpp"
#include "target/environment.hpp"

#include <clforge/program.hpp>

namespace clforge::compiler {

struct OfflineRun : RunResult {
  Command command;
  std::string binary; // What it wrote to `{output}`.

  // The command and what it printed.
  std::string log() const { return command.text() + "\n" + output; }
};

// Sources as one text, whose includes are found through the folders that this adds to `options`.
std::string one_text(const std::vector<Source>& sources, std::vector<std::string>& options);

// Whether the environment has one whose words say where it writes a binary.
bool has_offline_binaries(const Environment& environment);

// It runs in a scratch folder, for what it writes unasked. Throws if it cannot be started.
OfflineRun run_offline_compiler(const Environment& environment, const Input& input,
                                std::vector<std::string> options, Seconds limit);

// The same, but it also throws if the compiler breaks, or succeeds without a binary.
OfflineRun make_offline_binary(const Environment& environment, const Input& input,
                               std::vector<std::string> options, Seconds limit);

} // namespace clforge::compiler
