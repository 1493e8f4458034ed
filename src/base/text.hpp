#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace clforge {

// Text as an editor saved it, without a byte order mark and with `\n` for every line ending.
// Throws for UTF-16 and for binary data; `name` is for that message.
std::string clean_text(std::string bytes, std::string_view name);

bool is_space(char c);
std::string_view trim(std::string_view text);
std::string lower(std::string_view text);
bool contains(std::string_view text, std::string_view part);
bool contains_ignoring_case(std::string_view text, std::string_view part);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

// The pieces between separators, empty ones too. They point into `text`.
std::vector<std::string_view> split(std::string_view text, char separator);

// The runs of characters that are not white space.
std::vector<std::string> words(std::string_view text);

std::string join(const std::vector<std::string>& parts, std::string_view separator);

// `text` in backticks, as messages show a name or a path.
std::string in_quotes(std::string_view text);

// "1 test", "2 tests".
std::string counted(std::uint64_t count, std::string_view noun);

// "512 B", "32 KiB", "1.5 GiB".
std::string size_text(std::uint64_t bytes);

// A variable of this process's environment; empty if it is not set.
std::string environment_variable(const char* name);

} // namespace clforge
