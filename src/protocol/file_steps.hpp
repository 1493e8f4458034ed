#pragma once

// What the command asks of `clforge-agent files`. A request is a list of steps, none of which
// starts before the whole request has arrived. The reply is "0" and a result for each step or, for
// the first that fails, its `errno`, its index and a message.

#include "base/files.hpp"
#include "protocol/fields.hpp"

namespace clforge::protocol {

struct FileStep {
  enum class Kind : char {
    look = 'l',         // Gives its signature.
    resolve = 'v',      // Gives its path without links, or nothing if it is absent.
    list = 's',         // Gives the names in a folder, each with a NUL after it.
    read = 'r',         // Gives a piece; `argument` is "OFFSET SIZE".
    make_folder = 'f',  // This, and the steps that make a file or a link, make its parents too.
    create = 'c',       // A new file in the place of any other, which starts with `argument`.
    append = 'a',       // Adds `argument`.
    seal = 'e',         // Gives a file the mode of the signature `argument`, and checks the rest.
    flush = 'u',        // Waits until it is on the disk.
    link = 'k',         // A symbolic link to `argument`.
    copy = 'p',         // What `argument` is; the same file if the file system allows.
    rename = 'n',       // To `argument`.
    remove = 'x',       // With all that is in it. It may be absent.
    remove_empty = 'y', // A folder, if it is empty.
    lock = 'o',         // Waits for a lock that lasts as long as the conversation.
  };

  Kind kind;
  fs::path path;
  std::string argument;
};

std::string encode_steps(const std::vector<FileStep>& steps);
std::vector<FileStep> decode_steps(std::string_view bytes);

// Files travel, and are hashed, in pieces of this size.
inline constexpr std::size_t file_piece_size = std::size_t{4} << 20;

// Up to `size` bytes of a file.
std::string read_piece(const fs::path& file, std::uint64_t offset, std::size_t size);

// A signature says all about a path that clforge cares for: "file HASH", "program HASH" for an
// executable, "link TARGET", "folder" or "other". It is empty for an absent one.
std::string signature_of(const fs::path& path);
std::string text_signature(std::string_view content);
inline std::string link_signature(const std::string& target) {
  return "link " + target;
}
inline constexpr std::string_view folder_signature = "folder";
inline std::string hash_in(const std::string& signature) {
  return signature.substr(signature.find(' ') + 1);
}
inline bool is_program_signature(std::string_view signature) {
  return signature.starts_with("program ");
}

} // namespace clforge::protocol
