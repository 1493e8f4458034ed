#include "doctor/libraries.hpp"

#include "base/text.hpp"
#include "doctor/commands.hpp"
#include "doctor/icd_files.hpp"

#include <elf.h>
#include <fmt/core.h>

namespace clforge::doctor {
namespace {

std::string abi_name(const Abi& abi) {
  const std::map<unsigned, const char*> names = {{EM_386, "x86"},       {EM_X86_64, "x86-64"},
                                                 {EM_ARM, "Arm"},       {EM_AARCH64, "AArch64"},
                                                 {EM_PPC64, "PowerPC"}, {EM_RISCV, "RISC-V"}};
  const auto name = names.find(abi.machine);
  return fmt::format("{}-bit {}", abi.bits,
                     name == names.end() ? fmt::format("machine {}", abi.machine) : name->second);
}

// Whether programs of that ABI run beside the agent's, and share its folder of `.icd` files.
bool is_sibling(const Abi& abi, const Abi& own) {
  return (abi.machine == EM_386 && own.machine == EM_X86_64) ||
         (abi.machine == EM_ARM && own.machine == EM_AARCH64);
}

// The library that glibc or musl says that it cannot find.
std::string missing_in(std::string_view message) {
  constexpr std::string_view musl = "Error loading shared library ";
  if (message.starts_with(musl))
    message.remove_prefix(musl.size());
  else if (!contains(message, ": cannot open shared object file"))
    return "";
  return std::string(message.substr(0, message.find(": ")));
}

void describe_gone(const Probe& probe, const Inventory& inventory, const Candidate& candidate,
                   Problem& problem) {
  problem.cause = "missing-library";
  problem.message =
      fmt::format("`{}` names the library `{}`, which is missing",
                  candidate.icd ? candidate.origin() : candidate.variable, candidate.library);
  for (const File& driver : inventory.recognised)
    if (candidate.icd && is_same_family(driver.path, candidate.library))
      problem.remedies.push_back({"name the one that is installed",
                                  write_command(probe, candidate.icd->path, driver.path)});
}

void describe_dependency(const Probe& probe, const Candidate& candidate, const std::string& missing,
                         Problem& problem) {
  problem.cause = "missing-dependency";
  problem.message =
      fmt::format("the driver `{}` needs `{}`, which is missing", candidate.library, missing);
  const fs::path folder = candidate.file->real.parent_path();
  if (const auto found = probe.first({folder / missing, folder.parent_path() / "lib*" / missing})) {
    const std::string rest = probe.variable("LD_LIBRARY_PATH");
    problem.remedies.push_back(
        {"it came with the driver, so put its folder on the search path",
         export_command("LD_LIBRARY_PATH",
                        (rest.empty() ? "" : rest + ":") + found->path.parent_path().string())});
  } else {
    problem.remedies.push_back({"install what has " + in_quotes(missing)});
  }
}

void describe_refusal(const Probe& probe, const Inventory& inventory, const Candidate& candidate,
                      Problem& problem) {
  const std::string driver = "the driver " + in_quotes(candidate.library);
  const std::string missing = missing_in(problem.detail);
  const auto abi = Abi::of(candidate.file.value_or(File()).start);
  if (!candidate.file || (missing == candidate.library && abi == probe.abi() &&
                          !fs::path(missing).has_parent_path())) {
    describe_gone(probe, inventory, candidate, problem);
  } else if (!candidate.file->refusal.empty()) {
    problem.cause = "unreadable-library";
    problem.message = driver + " cannot be read";
    problem.remedies = {
        {"let everyone read it", as_root(probe, {{"chmod", "a+r", candidate.file->real}})}};
  } else if (abi && *abi != probe.abi()) {
    problem.cause = "wrong-architecture";
    problem.severity = error_if(!is_sibling(*abi, probe.abi()) || !inventory.has_device());
    problem.message = driver + " is for another architecture";
    problem.detail = fmt::format("it is {}, and cannot be loaded by {} programs", abi_name(*abi),
                                 abi_name(probe.abi()));
  } else if (!missing.empty()) {
    describe_dependency(probe, candidate, missing, problem);
  } else if (abi &&
             (contains(problem.detail, "' not found") || contains(problem.detail, "symbol"))) {
    problem.cause = "missing-dependency";
    problem.message = driver + " needs another version of a library than it gets";
    problem.remedies = {
        {"see which it gets; LD_LIBRARY_PATH or a conda environment may put an old one first",
         Command{{"ldd", "-r", candidate.file->real}}.text()}};
  } else {
    problem.cause = "not-a-driver";
    problem.message = in_quotes(candidate.library) + " is no OpenCL driver (ICD)";
  }
}

} // namespace

std::string linker_message(std::string_view refusal) {
  constexpr std::string_view label = "cause: ";
  if (const std::size_t cause = refusal.find(label); cause != std::string_view::npos)
    refusal.remove_prefix(cause + label.size());
  return std::string(refusal.substr(0, refusal.find("\n  hint: ")));
}

// agent/library.cpp has the words for a driver that loads and has no platform.
bool has_loaded(const Trial& trial) {
  return !trial.fault || contains(trial.fault->text, "offers no platform");
}

Problem library_problem(const Probe& probe, const Inventory& inventory,
                        const Candidate& candidate) {
  const Fault& fault = *candidate.trial.fault;
  Problem problem = {.link = "driver", .detail = linker_message(fault.text)};
  if (fault.kind == Fault::Kind::refusal) {
    describe_refusal(probe, inventory, candidate, problem);
  } else {
    const bool hangs = fault.kind == Fault::Kind::hang;
    problem.cause = hangs ? "hang" : "crash";
    problem.message =
        fmt::format("the driver `{}` {} as it loads, and so does every OpenCL program",
                    candidate.origin(), hangs ? "hangs" : "crashes");
  }
  problem.remedies.push_back(unregister(probe, candidate,
                                        problem.remedies.empty()
                                            ? "install the driver again, or unregister it"
                                            : "or unregister it"));
  if (fault.kind == Fault::Kind::hang)
    problem.remedies.push_back({"if it is only slow, give doctor a longer `--timeout`"});
  return problem;
}

} // namespace clforge::doctor
