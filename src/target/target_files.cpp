#include "target/target_files.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge {

using Kind = FileStep::Kind;
using protocol::file_piece_size;

FileEntry FileEntry::of_file(fs::path path, const fs::path& source) {
  if (!is_file(source))
    throw Error("cannot send " + in_quotes(source.native()))
        .because("it is absent, or no regular file");
  return {std::move(path), protocol::signature_of(fs::canonical(source)), source};
}

FileEntry FileEntry::of_text(fs::path path, std::string text) {
  return {std::move(path), protocol::text_signature(text), {}, std::move(text)};
}

FileEntry FileEntry::of_link(fs::path path, const std::string& target) {
  return {std::move(path), protocol::link_signature(target), {}, target};
}

FileEntry FileEntry::of_folder(fs::path path) {
  return {std::move(path), std::string(protocol::folder_signature)};
}

std::uint64_t FileEntry::size() const {
  return source.empty() ? text.size() : fs::file_size(source);
}

TargetFiles::TargetFiles(const Starter& start, Command agent, std::string name)
    : name_(std::move(name)) {
  agent.words.emplace_back("files");
  server_ = start(agent, {.input = requests_.read_end.get(), .output = replies_.write_end.get()});
  requests_.read_end.close();
  replies_.write_end.close();
}

std::vector<std::string> TargetFiles::perform(const std::vector<FileStep>& steps) {
  if (steps.empty())
    return {};
  send_payload(protocol::encode_steps(steps));
  protocol::Fields reply = protocol::unpack(receive_payload(), 1);
  const auto code = static_cast<int>(protocol::number_in(reply[0]));
  if (code == 0 ? reply.size() != steps.size() + 1
                : reply.size() != 3 || protocol::number_in(reply[1]) >= steps.size())
    throw protocol::damaged_frame("the reply does not fit the request");
  if (code == 0)
    return {std::make_move_iterator(reply.begin() + 1), std::make_move_iterator(reply.end())};

  const FileStep& step = steps[protocol::number_in(reply[1])];
  const bool reads = step.kind == Kind::look || step.kind == Kind::list || step.kind == Kind::read;
  throw FileStepFailed(Error(fmt::format("cannot {} `{}` on `{}`", reads ? "read" : "write",
                                         step.path.native(), name_))
                           .because(reply[2]),
                       code, step.path);
}

std::vector<std::string> TargetFiles::each(Kind kind, const std::vector<fs::path>& paths) {
  std::vector<FileStep> steps;
  steps.reserve(paths.size());
  for (const fs::path& path : paths)
    steps.push_back({kind, path});
  return perform(steps);
}

std::string TargetFiles::signature(const fs::path& path) {
  const std::string real = each(Kind::resolve, {path}).front();
  return real.empty() ? "" : each(Kind::look, {real}).front();
}

std::vector<std::string> TargetFiles::list(const fs::path& folder) {
  const std::string text = each(Kind::list, {folder}).front();
  std::vector<std::string> names;
  for (const std::string_view name : split(text, '\0')) {
    // The caller may make files of these names.
    if (name == "." || name == ".." || contains(name, "/"))
      throw protocol::damaged_frame("a folder's list holds a path");
    if (!name.empty())
      names.emplace_back(name);
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::string TargetFiles::read(const fs::path& file, std::size_t count) {
  std::string content;
  for (bool has_more = true; has_more && content.size() < count;) {
    const std::size_t size = std::min(file_piece_size, count - content.size());
    const std::string piece =
        perform({{Kind::read, file, fmt::format("{} {}", content.size(), size)}}).front();
    content += piece;
    has_more = piece.size() == size;
  }
  return content;
}

void TargetFiles::write(const std::vector<FileEntry>& entries, Durability durability) {
  std::vector<FileStep> steps;
  std::size_t bytes = 0;
  const auto add = [&](Kind kind, const fs::path& path, std::string argument = "") {
    bytes += argument.size();
    steps.push_back({kind, path, std::move(argument)});
    if (bytes >= 2 * file_piece_size) {
      perform(std::exchange(steps, {}));
      bytes = 0;
    }
  };
  std::vector<fs::path> files;
  for (const FileEntry& entry : entries) {
    if (entry.is_link() || entry.signature == protocol::folder_signature) {
      add(entry.is_link() ? Kind::link : Kind::make_folder, entry.path, entry.text);
      continue;
    }
    for (std::uint64_t offset = 0, size = entry.size(); offset == 0 || offset < size;
         offset += file_piece_size)
      add(offset == 0 ? Kind::create : Kind::append, entry.path,
          entry.source.empty() ? entry.text.substr(offset, file_piece_size)
                               : protocol::read_piece(entry.source, offset, file_piece_size));
    add(Kind::seal, entry.path, entry.signature);
    files.push_back(entry.path);
  }
  if (durability == Durability::on_disk)
    for (const fs::path& file : files)
      add(Kind::flush, file);
  perform(steps);
}

std::size_t TargetFiles::read_some(char* out, std::size_t size) {
  return moved(TEMP_FAILURE_RETRY(::read(replies_.read_end.get(), out, size)));
}

std::size_t TargetFiles::write_some(std::string_view bytes) {
  return moved(TEMP_FAILURE_RETRY(::write(requests_.write_end.get(), bytes.data(), bytes.size())));
}

std::size_t TargetFiles::moved(ssize_t count) {
  if (count <= 0)
    throw Error(fmt::format("the agent that serves files on `{}` ended with {}", name_,
                            server_->finish().text()));
  return count;
}

} // namespace clforge
