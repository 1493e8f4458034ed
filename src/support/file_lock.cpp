#include "support/file_lock.hpp"

#include "support/terminal.hpp"

#include <clforge/error.hpp>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

namespace clforge {

FileLock::FileLock(const fs::path& file, Mode mode, std::string_view subject) {
  const int operation = mode == Mode::shared ? LOCK_SH : LOCK_EX;
  file_ = Descriptor(::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (file_ && ::flock(file_.get(), operation | LOCK_NB) == 0)
    return;
  if (file_ && errno == EWOULDBLOCK) {
    print_to_stderr(fmt::format("Waiting for another clforge, which is using {}\n", subject));
    if (TEMP_FAILURE_RETRY(::flock(file_.get(), operation)) == 0)
      return;
  }
  const std::string cause = errno_text();
  throw Error(fmt::format("cannot lock `{}`", file.native())).because(cause);
}

} // namespace clforge
