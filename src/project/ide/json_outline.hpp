#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clforge::ide {

// Where a value lies in JSON text, so that the text can be edited and keep its comments and layout.
struct JsonOutline {
  static constexpr std::size_t none = std::string_view::npos;

  char kind = 0;         // '{', '[', or 0 for all else.
  std::string key;       // In an object, its member's name.
  std::size_t start = 0; // Of the member's name, if it has one.
  std::size_t value_start = 0;
  std::size_t end = 0;
  std::size_t comma = none; // The one that follows it.
  std::string scalar;       // In one spelling for all that mean the same.
  std::vector<JsonOutline> children;

  // Takes comments and trailing commas, as VS Code does. Throws, naming the file and line.
  static JsonOutline parse(std::string_view text, const std::string& name);

  // Whether both mean the same, whatever their layout and the order of their members.
  bool equals(const JsonOutline& other) const;
};

} // namespace clforge::ide
