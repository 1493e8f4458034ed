#include "support/json.hpp"

#include "base/text.hpp"

#include <clforge/error.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace clforge {

using nlohmann::json;

namespace {

// The parser's own way to watch depth, a callback, takes quadratic time over a list of objects.
bool nests_deeper(std::string_view text, int limit) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size() && depth <= limit; ++i) {
    const char c = text[i];
    if (c == '\\')
      ++i;
    else if (c == '"')
      in_string = !in_string;
    else if (!in_string && (c == '[' || c == '{'))
      ++depth;
    else if (!in_string && (c == ']' || c == '}'))
      --depth;
  }
  return depth > limit;
}

} // namespace

std::string json_text(const json& value) {
  return value.dump(2, ' ', false, json::error_handler_t::replace) + "\n";
}

std::string as_utf8(std::string_view bytes) {
  return json::parse(json_text(bytes));
}

json read_json_file(const fs::path& path) {
  constexpr int max_depth = 64;
  const auto unreadable = [&](std::string_view cause) {
    return Error(fmt::format("cannot read `{}` as JSON", path.native()))
        .because(std::string(cause));
  };
  const std::string content = read_text_file(path);
  if (trim(content).empty())
    throw unreadable("it is empty");
  if (nests_deeper(content, max_depth))
    throw unreadable(fmt::format("it nests deeper than {} levels", max_depth));
  try {
    return json::parse(content);
  } catch (const json::exception& error) {
    const std::string_view text = error.what();
    throw unreadable(text.substr(text.find("] ") + 2));
  }
}

} // namespace clforge
