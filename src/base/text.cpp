#include "base/text.hpp"

#include <clforge/error.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace clforge {

std::string clean_text(std::string bytes, std::string_view name) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    throw Error("cannot read " + in_quotes(name))
        .because("it is saved as UTF-16")
        .hint("save it as UTF-8");
  if (bytes.find('\0') != std::string::npos)
    throw Error("cannot read " + in_quotes(name))
        .because("it holds NUL bytes, so it is binary data or UTF-16")
        .hint("check that this is the file you meant, and save it as UTF-8");
  if (bytes.starts_with("\xEF\xBB\xBF"))
    bytes.erase(0, 3);
  if (bytes.find('\r') != std::string::npos) {
    bytes = replace_all(bytes, "\r\n", "\n");
    std::replace(bytes.begin(), bytes.end(), '\r', '\n');
  }
  return bytes;
}

bool is_space(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front()))
    text.remove_prefix(1);
  while (!text.empty() && is_space(text.back()))
    text.remove_suffix(1);
  return text;
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result)
    if (c >= 'A' && c <= 'Z')
      c = static_cast<char>(c - 'A' + 'a');
  return result;
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool contains_ignoring_case(std::string_view text, std::string_view part) {
  return contains(lower(text), lower(part));
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  result.reserve(text.size());
  while (!from.empty()) {
    const std::size_t at = text.find(from);
    if (at == std::string_view::npos)
      break;
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (true) {
    const std::size_t at = text.find(separator);
    pieces.push_back(text.substr(0, at));
    if (at == std::string_view::npos)
      return pieces;
    text.remove_prefix(at + 1);
  }
}

std::vector<std::string> words(std::string_view text) {
  std::vector<std::string> result;
  for (auto at = text.begin(); at != text.end();) {
    const auto start = std::find_if_not(at, text.end(), is_space);
    at = std::find_if(start, text.end(), is_space);
    if (start != at)
      result.emplace_back(start, at);
  }
  return result;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string result;
  for (const std::string& part : parts)
    result.append(&part == parts.data() ? "" : separator).append(part);
  return result;
}

std::string in_quotes(std::string_view text) {
  return "`" + std::string(text) + "`";
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string size_text(std::uint64_t bytes) {
  static constexpr std::array units = {" B", " KiB", " MiB", " GiB", " TiB"};
  std::size_t unit = 0;
  std::uint64_t scale = 1;
  for (; bytes / scale >= 1024 && unit + 1 < units.size(); ++unit)
    scale *= 1024;
  const std::uint64_t tenths = bytes % scale * 10 / scale;
  return std::to_string(bytes / scale) + (tenths ? "." + std::to_string(tenths) : "") + units[unit];
}

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

} // namespace clforge
