#pragma once

#include "compiler/request.hpp"

#include <memory>

namespace clforge::compiler {

// What the command asks of `clforge-compiler`, the program that holds Clang and LLVM. Being apart,
// they add nothing to the start of other subcommands, and a crash in them loses only one file.
struct Job {
  Request request;
  std::string emit; // Empty to check; or "spirv", "ptx", "llvm" (text) or "bitcode".
  std::vector<std::uint64_t> plain_bodies; // From an earlier check of this request.
};

struct Outcome {
  Report report;
  std::string output;   // What was emitted, if the report holds no error.
  bool crashed = false; // The report says only that.
};

// For each job, beyond the limits of front/limits.hpp.
inline constexpr unsigned check_seconds = 30;
inline constexpr unsigned emit_seconds = 600;
inline constexpr std::uint64_t job_memory = std::uint64_t{2} << 30;

// Runs the jobs on `threads` threads, and gives their outcomes in the same order.
std::vector<Outcome> run_jobs(const std::vector<const Job*>& jobs, unsigned threads);

// A job that runs while the caller does other work, and is stopped if its outcome is not asked for.
class StartedJob {
public:
  explicit StartedJob(Job job);
  ~StartedJob();

  Outcome finish();

private:
  struct Running;
  std::unique_ptr<Running> running_;
};

// The program reads encoded jobs on standard input, and writes each job's number and outcome as it
// ends. Everything is a field: a size of 8 bytes, and that many bytes.
std::string encode(const Job& job);
std::string encode(const Outcome& outcome);
Job decode_job(std::string_view bytes);
Outcome decode_outcome(std::string_view bytes);
void append_field(std::string& stream, std::string_view field);
// Leaves out a last field that is cut short.
std::vector<std::string_view> fields_of(std::string_view stream);

} // namespace clforge::compiler
