#include "base/files.hpp"

#include "base/descriptor.hpp"
#include "base/text.hpp"

#include <clforge/error.hpp>

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <chrono>

namespace clforge {
namespace {

bool write_all(const Descriptor& file, std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = ::write(file.get(), content.data(), content.size());
    if (written < 0 && errno != EINTR)
      return false;
    content.remove_prefix(std::max<ssize_t>(written, 0));
  }
  return true;
}

// The clock tells apart processes that have one id in different containers.
fs::path unfinished_name(const fs::path& path) {
  static std::atomic<unsigned> counter;
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  return path.parent_path() /
         ("." + path.filename().string().substr(0, 128) + "." + std::to_string(::getpid()) + "-" +
          std::to_string(counter++) + "-" + std::to_string(now) + ".tmp");
}

} // namespace

std::string read_file_start(const fs::path& path, std::size_t count) {
  const auto failure = [&] {
    const std::string cause = errno_text();
    return Error("cannot read " + in_quotes(path.native())).because(cause);
  };
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status = {};
  if (!file || ::fstat(file.get(), &status) != 0)
    throw failure();

  // One spare byte lets the end be seen without growing; pipes and /proc report no size.
  std::string content(std::min<std::size_t>(count, status.st_size + 1), '\0');
  std::size_t size = 0;
  while (size < count) {
    if (size == content.size())
      content.resize(std::min(count, size * 2 + 4096));
    const ssize_t got = ::read(file.get(), content.data() + size, content.size() - size);
    if (got == 0)
      break;
    if (got < 0 && errno != EINTR)
      throw failure();
    size += std::max<ssize_t>(got, 0);
  }
  content.resize(size);
  return content;
}

std::string read_file(const fs::path& path, std::size_t limit) {
  std::error_code unknown;
  const bool is_too_large = fs::file_size(path, unknown) > limit && !unknown;
  std::string content = read_file_start(path, is_too_large ? 0 : limit + 1);
  if (is_too_large || content.size() > limit)
    throw Error("cannot read " + in_quotes(path.native()))
        .because("it is larger than the limit of " + size_text(limit))
        .hint("check that this is the file you meant, or split it");
  return content;
}

std::string read_text_file(const fs::path& path) {
  return clean_text(read_file(path), path.native());
}

void write_file(const fs::path& path, std::string_view content, Access access) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  const bool in_place = fs::exists(status) && !fs::is_regular_file(status);
  const fs::path target = fs::is_regular_file(status) ? fs::canonical(path) : path;
  const fs::path written = in_place ? target : unfinished_name(target);

  const int flags = O_WRONLY | O_CLOEXEC | (in_place ? 0 : O_CREAT | O_EXCL);
  const Descriptor file(::open(written.c_str(), flags, access == Access::owner ? 0600 : 0666));
  if (file && fs::is_regular_file(status) && access == Access::everyone)
    ::fchmod(file.get(), static_cast<mode_t>(status.permissions() & fs::perms::all));
  if (file && write_all(file, content) &&
      (in_place || ::rename(written.c_str(), target.c_str()) == 0))
    return;

  const std::string cause = errno_text();
  if (file && !in_place)
    ::unlink(written.c_str());
  throw Error("cannot write " + in_quotes(path.native())).because(cause);
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool is_within(const fs::path& path, const fs::path& folder) {
  const fs::path relative = path.lexically_normal().lexically_relative(folder.lexically_normal());
  return !relative.empty() && *relative.begin() != "..";
}

fs::path executable_path() {
  std::error_code ignored;
  return fs::read_symlink("/proc/self/exe", ignored);
}

std::string errno_text() {
  return std::generic_category().message(errno);
}

} // namespace clforge
