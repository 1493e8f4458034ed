#include "support/json.hpp"

#include <clforge/error.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace clforge {

using nlohmann::json;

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
  try {
    return json::parse(read_text_file(path), [&](int depth, json::parse_event_t, json&) {
      if (depth > max_depth)
        throw unreadable(fmt::format("it nests deeper than {} levels", max_depth));
      return true;
    });
  } catch (const json::exception& error) {
    const std::string_view text = error.what();
    throw unreadable(text.substr(text.find("] ") + 2));
  }
}

} // namespace clforge
