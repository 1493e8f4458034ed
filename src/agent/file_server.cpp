#include "agent/file_server.hpp"

#include "base/descriptor.hpp"
#include "base/text.hpp"
#include "protocol/channel.hpp"
#include "protocol/file_steps.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <csignal>

namespace clforge::agent {
namespace {

using protocol::FileStep;

class PlainChannel final : public protocol::Channel {
  static std::size_t moved_or_exit(ssize_t count) {
    if (count <= 0)
      ::_exit(0);
    return count;
  }
  std::size_t read_some(char* out, std::size_t size) override {
    return moved_or_exit(TEMP_FAILURE_RETRY(::read(STDIN_FILENO, out, size)));
  }
  std::size_t write_some(std::string_view bytes) override {
    return moved_or_exit(TEMP_FAILURE_RETRY(::write(STDOUT_FILENO, bytes.data(), bytes.size())));
  }
};

template <class Number>
Number checked(Number result) {
  if (result < 0)
    throw std::system_error(errno, std::generic_category());
  return result;
}

Descriptor open_file(const fs::path& path, int flags) {
  return Descriptor(checked(::open(path.c_str(), flags | O_CLOEXEC | O_NOFOLLOW, 0600)));
}

void append_to(const Descriptor& file, std::string_view bytes) {
  while (!bytes.empty())
    bytes.remove_prefix(checked(::write(file.get(), bytes.data(), bytes.size())));
}

void make_room(const fs::path& path) {
  fs::create_directories(path.parent_path());
  fs::remove(path);
}

// Android lets its shell make no hard links.
void copy_to(const fs::path& path, const fs::path& from) {
  make_room(path);
  if (::linkat(AT_FDCWD, from.c_str(), AT_FDCWD, path.c_str(), 0) != 0)
    fs::copy(from, path, fs::copy_options::copy_symlinks);
}

std::string names_in(const fs::path& folder) {
  std::string names;
  if (is_folder(folder))
    for (const fs::path& entry : fs::directory_iterator(folder))
      names.append(entry.filename()).push_back('\0');
  return names;
}

std::string perform(const FileStep& step) {
  using Kind = FileStep::Kind;
  const fs::path& path = step.path;
  std::error_code ignored;
  switch (step.kind) {
  case Kind::look:
    return protocol::signature_of(path);
  case Kind::resolve:
    return fs::canonical(path, ignored);
  case Kind::list:
    return names_in(path);
  case Kind::read: {
    const std::vector<std::string> range = words(step.argument);
    return protocol::read_piece(path, protocol::number_in(range.at(0)),
                                protocol::number_in(range.at(1)));
  }
  case Kind::make_folder:
    fs::create_directories(path);
    return "";
  case Kind::create:
    make_room(path);
    append_to(open_file(path, O_WRONLY | O_CREAT | O_EXCL), step.argument);
    return "";
  case Kind::append:
    append_to(open_file(path, O_WRONLY | O_APPEND), step.argument);
    return "";
  case Kind::seal:
    checked(::chmod(path.c_str(), protocol::is_program_signature(step.argument) ? 0755 : 0644));
    if (protocol::signature_of(path) != step.argument)
      throw Error("it differs from the original, which may have changed while it was sent");
    return "";
  case Kind::flush:
    checked(::fsync(open_file(path, O_RDONLY).get()));
    return "";
  case Kind::link:
    make_room(path);
    fs::create_symlink(step.argument, path);
    return "";
  case Kind::copy:
    copy_to(path, step.argument);
    return "";
  case Kind::rename:
    fs::rename(path, step.argument);
    return "";
  case Kind::remove:
    fs::remove_all(path);
    return "";
  case Kind::remove_empty:
    ::rmdir(path.c_str());
    return "";
  case Kind::lock: {
    // Some clusters' file systems have no locks.
    static std::vector<Descriptor> locks;
    fs::create_directories(path.parent_path());
    ::flock(locks.emplace_back(open_file(path, O_RDWR | O_CREAT)).get(), LOCK_EX);
    return "";
  }
  }
  throw protocol::damaged_frame("a step's kind is unknown");
}

protocol::Fields answer(const std::vector<FileStep>& steps) {
  protocol::Fields reply = {"0"};
  const auto failure = [&](int code, const std::string& message) {
    return protocol::Fields{std::to_string(code), std::to_string(reply.size() - 1), message};
  };
  try {
    for (const FileStep& step : steps)
      reply.push_back(perform(step));
    return reply;
  } catch (const std::system_error& error) {
    return failure(std::max(error.code().value(), 1), error.code().message());
  } catch (const Error& error) {
    return failure(EIO, error.cause().empty() ? error.message() : error.cause());
  }
}

} // namespace

void serve_files() {
  for (const int number : {SIGHUP, SIGINT, SIGTERM, SIGPIPE, SIGXFSZ})
    std::signal(number, SIG_IGN);
  ::umask(022);
  PlainChannel channel;
  while (true)
    channel.send_payload(protocol::pack(answer(protocol::decode_steps(channel.receive_payload()))));
}

} // namespace clforge::agent
