#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace clforge {

namespace fs = std::filesystem;

// The largest text file that clforge reads: a kernel, a header, a test or a manifest.
inline constexpr std::size_t max_text_size = std::size_t{64} << 20;

// The first `count` bytes of a file, or all of a shorter one.
std::string read_file_start(const fs::path& path, std::size_t count);

// A file's bytes. Throws if it cannot be read or holds more than `limit`.
std::string read_file(const fs::path& path, std::size_t limit = max_text_size);

// A file's text, through `clean_text`.
std::string read_text_file(const fs::path& path);

enum class Access { everyone, owner };

// Replaces a file by rename, so a reader sees the old content or the new and never a part. The
// unfinished file is `.NAME.*.tmp` beside it. A link is followed; a device or pipe is written to.
void write_file(const fs::path& path, std::string_view content, Access access = Access::everyone);

// Throw-free tests, for paths that may be unreadable.
bool is_file(const fs::path& path);
bool is_folder(const fs::path& path);

// Whether `path` is `folder` or lies below it, by their spelling alone.
bool is_within(const fs::path& path, const fs::path& folder);

// The running program's file.
fs::path executable_path();

// What `errno` means, in words.
std::string errno_text();

} // namespace clforge
