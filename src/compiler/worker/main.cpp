// `clforge-compiler THREADS DATA-FOLDER`: see compiler/job.hpp.

#include "compiler/back/emit.hpp"
#include "compiler/front/limits.hpp"
#include "compiler/front_end.hpp"
#include "compiler/job.hpp"
#include "support/parallel.hpp"

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdio>
#include <mutex>
#include <unordered_set>

namespace clforge::compiler {
namespace {

void limit_resources([[maybe_unused]] unsigned threads) {
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) // These reserve terabytes.
  rlimit data = {};
  ::getrlimit(RLIMIT_DATA, &data);
  data.rlim_cur =
      std::min<rlim_t>(data.rlim_cur, job_memory + (2 * threads - 1) * rlim_t{compiler_stack});
  ::setrlimit(RLIMIT_DATA, &data);
#endif
  const rlimit no_core = {0, 0};
  ::setrlimit(RLIMIT_CORE, &no_core);
#ifdef __GLIBC__
  // The next file needs again the memory that the last one freed.
  ::mallopt(M_TRIM_THRESHOLD, 256 << 20);
  ::mallopt(M_TOP_PAD, 16 << 20);
  ::mallopt(M_MMAP_THRESHOLD, 16 << 20);
#endif
}

// Hands on what each check learns of the headers to the checks after it.
class Checker {
public:
  Report run(const Job& job) {
    const std::string settings =
        encode(Job{{.options = job.request.options, .profile = job.request.profile}});
    const Keys& known = learn(settings, job.plain_bodies);
    Report report = check(job.request, [&](std::uint64_t key) {
      const std::lock_guard lock(mutex_);
      return known.contains(key);
    });
    learn(settings, report.plain_bodies);
    return report;
  }

private:
  using Keys = std::unordered_set<std::uint64_t>;

  const Keys& learn(const std::string& settings, const std::vector<std::uint64_t>& keys) {
    const std::lock_guard lock(mutex_);
    Keys& known = by_settings_[settings];
    known.insert(keys.begin(), keys.end());
    return known;
  }

  std::mutex mutex_;
  std::map<std::string, Keys> by_settings_;
};

void serve(unsigned threads, const fs::path& data) {
  limit_resources(threads);
  const std::string input = read_file("/dev/stdin", job_memory);
  const auto jobs = fields_of(input);
  Checker checker;
  parallel_for(jobs.size(), threads, [&](std::size_t index, unsigned) {
    const Job job = decode_job(jobs[index]);
    // SIGALRM ends the process if no job starts for this long, and then each is tried alone.
    ::alarm(job.emit.empty() ? check_seconds : emit_seconds);
    std::string reply;
    append_field(reply, std::to_string(index));
    append_field(reply, encode(job.emit.empty() ? Outcome{checker.run(job)} : emit(job, data)));
    // One call is one piece of the stream.
    if (std::fwrite(reply.data(), reply.size(), 1, stdout) != 1 || std::fflush(stdout) != 0)
      throw Error("cannot write a result").because(errno_text());
  });
}

} // namespace
} // namespace clforge::compiler

int main(int argc, char** argv) {
  using namespace clforge;
  try {
    if (argc != 3 || ::isatty(STDIN_FILENO))
      throw Error("clforge-compiler is started by clforge").hint("run `clforge check`");
    compiler::serve(std::stoi(argv[1]), argv[2]);
    std::_Exit(0); // Taking LLVM's globals apart would only take time.
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
  }
}
