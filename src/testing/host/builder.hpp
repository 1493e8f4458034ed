#pragma once

#include "target/environment.hpp"
#include "testing/format/host_test.hpp"

#include <future>

namespace clforge::runner {

// Compiles and links host code against one environment's headers and library, and against no other:
// a build that reached for the system's has failed. Thread-safe.
class HostBuilder {
public:
  enum class Goal { syntax, executable };
  enum class Stage { done, compile_failed, link_failed, broke };

  struct Build {
    Stage stage = Stage::done; // `broke` if a tool crashed or ran out of time.
    std::string log;
    fs::path executable;
  };

  explicit HostBuilder(const Environment& environment) : environment_(environment) {}

  // The same build is made once a run, however many tests and devices share it. Throws `CannotRun`
  // if the compiler cannot be started.
  Build build(const HostSources& sources, Goal goal, Seconds timeout);

  // The same options with a file that does nothing. If this fails, so would any program.
  Build build_empty(HostSources sources, Goal goal, Seconds timeout);

  // A file that lasts as long as this object.
  fs::path write_source(const std::string& name, std::string_view text);

  EnvironmentUse use() const;

private:
  Build make(const HostSources& sources, Goal goal, Seconds timeout);
  std::vector<std::string> compile_words(const HostSources& sources, const fs::path& file) const;
  std::vector<std::string> link_words(const HostSources& sources,
                                      const std::vector<std::string>& objects) const;
  std::string note_headers(const fs::path& depfile, const fs::path& folder);
  std::string note_libraries(std::string_view trace, const fs::path& folder);
  fs::path new_folder();

  const Environment& environment_;
  mutable std::mutex mutex_;
  std::optional<ScratchFolder> scratch_;
  unsigned folders_made_ = 0;
  std::map<std::string, std::shared_future<Build>> builds_;
  EnvironmentUse use_;
};

} // namespace clforge::runner
