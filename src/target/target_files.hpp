#pragma once

#include "protocol/channel.hpp"
#include "protocol/file_steps.hpp"
#include "support/child.hpp"

namespace clforge {

using protocol::FileStep;

// Something to be put at `path` on a target.
struct FileEntry {
  static FileEntry of_file(fs::path path, const fs::path& source);
  static FileEntry of_text(fs::path path, std::string text);
  static FileEntry of_link(fs::path path, const std::string& target);
  static FileEntry of_folder(fs::path path);

  bool is_link() const { return signature.starts_with(protocol::link_signature("")); }
  std::uint64_t size() const;

  fs::path path;
  std::string signature;
  fs::path source;  // The file on this machine, if it is one.
  std::string text; // Otherwise its content, or where it points.
};

class FileStepFailed : public Error {
public:
  FileStepFailed(Error error, int code, fs::path path)
      : Error(std::move(error)), code(code), path(std::move(path)) {}

  int code; // The target's `errno`.
  fs::path path;
};

// A conversation with a target about its files, for one thread at a time. Each function takes one
// round trip unless it moves megabytes, and throws `FileStepFailed` or `ConnectionLost`.
class TargetFiles final : private protocol::Channel {
public:
  // `agent` is the command that starts one on the target, which messages call `name`.
  TargetFiles(const Starter& start, Command agent, std::string name);

  // One result a step.
  std::vector<std::string> perform(const std::vector<FileStep>& steps);
  // The same kind of step on each path.
  std::vector<std::string> each(FileStep::Kind kind, const std::vector<fs::path>& paths);

  // With links followed.
  std::string signature(const fs::path& path);
  // Sorted; empty if there is no such folder.
  std::vector<std::string> list(const fs::path& folder);
  // A file's first `count` bytes.
  std::string read(const fs::path& file, std::size_t count);

  enum class Durability { none, on_disk };
  // Each file is checked on the target against its signature.
  void write(const std::vector<FileEntry>& entries, Durability durability = Durability::none);

private:
  std::size_t read_some(char* out, std::size_t size) override;
  std::size_t write_some(std::string_view bytes) override;
  std::size_t moved(ssize_t count);

  std::string name_;
  Pipe requests_;
  Pipe replies_;
  std::unique_ptr<Child> server_;
};

} // namespace clforge
