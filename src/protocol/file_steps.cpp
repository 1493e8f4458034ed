#include "protocol/file_steps.hpp"

#include "base/descriptor.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "protocol/channel.hpp"

#include <clforge/error.hpp>

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>

namespace clforge::protocol {

std::string encode_steps(const std::vector<FileStep>& steps) {
  Fields fields;
  for (const FileStep& step : steps) {
    fields.push_back(static_cast<char>(step.kind) + step.path.native());
    fields.push_back(step.argument);
  }
  return pack(fields);
}

std::vector<FileStep> decode_steps(std::string_view bytes) {
  Fields fields = unpack(bytes, 0);
  std::vector<FileStep> steps;
  for (std::size_t i = 0; i < fields.size(); i += 2) {
    if (fields[i].empty() || i + 1 == fields.size())
      throw damaged_frame("a step in it is not whole");
    steps.push_back(
        {static_cast<FileStep::Kind>(fields[i][0]), fields[i].substr(1), std::move(fields[i + 1])});
  }
  return steps;
}

std::string read_piece(const fs::path& file, std::uint64_t offset, std::size_t size) {
  const auto failure = [&] {
    const std::string cause = errno_text();
    return Error("cannot read " + in_quotes(file.native())).because(cause);
  };
  const Descriptor source(::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status = {};
  if (!source || ::fstat(source.get(), &status) != 0)
    throw failure();
  const auto length = static_cast<std::uint64_t>(status.st_size);
  std::string piece(std::min<std::uint64_t>(size, length - std::min(length, offset)), '\0');
  for (std::size_t done = 0; done < piece.size();) {
    const ssize_t got = TEMP_FAILURE_RETRY(::pread(
        source.get(), piece.data() + done, piece.size() - done, static_cast<off_t>(offset + done)));
    if (got < 0)
      throw failure();
    if (got == 0)
      piece.resize(done);
    done += got;
  }
  return piece;
}

std::string signature_of(const fs::path& path) {
  std::error_code failure;
  const fs::file_status status = fs::symlink_status(path, failure);
  if (status.type() == fs::file_type::not_found)
    return "";
  if (failure)
    throw fs::filesystem_error("look", path, failure);
  if (fs::is_symlink(status))
    return link_signature(fs::read_symlink(path));
  if (!fs::is_regular_file(status))
    return std::string(fs::is_directory(status) ? folder_signature : "other");

  KeyBuilder key;
  for (std::uint64_t offset = 0;; offset += file_piece_size) {
    const std::string piece = read_piece(path, offset, file_piece_size);
    key.add(piece);
    if (piece.size() < file_piece_size)
      break;
  }
  const bool is_program = (status.permissions() & fs::perms::owner_exec) != fs::perms::none;
  return (is_program ? "program " : "file ") + key.key();
}

std::string text_signature(std::string_view content) {
  KeyBuilder key;
  for (std::size_t offset = 0; offset <= content.size(); offset += file_piece_size)
    key.add(content.substr(offset, file_piece_size));
  return "file " + key.key();
}

} // namespace clforge::protocol
