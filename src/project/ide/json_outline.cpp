#include "project/ide/json_outline.hpp"

#include "base/text.hpp"

#include <clforge/error.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

namespace clforge::ide {
namespace {

class Parser {
public:
  Parser(std::string_view text, const std::string& name) : text_(text), name_(name) {}

  JsonOutline document() {
    JsonOutline root = value(0);
    if (next() != '\0')
      throw failure("text follows the last bracket");
    return root;
  }

private:
  static constexpr int max_depth = 64;

  Error failure(std::string_view cause) const {
    const std::string_view before = text_.substr(0, at_);
    return Error(fmt::format("cannot update `{}`", name_))
        .because(
            fmt::format("line {}: {}", 1 + std::count(before.begin(), before.end(), '\n'), cause))
        .hint("mend it, or delete it to get a new one");
  }

  // The next character that is neither space nor comment, or NUL at the end.
  char next() {
    while (at_ < text_.size()) {
      const std::string_view rest = text_.substr(at_);
      if (is_space(rest[0]))
        ++at_;
      else if (rest.starts_with("//"))
        at_ += std::min(rest.find('\n'), rest.size());
      else if (!rest.starts_with("/*"))
        return rest[0];
      else if (const std::size_t end = rest.find("*/", 2); end != std::string_view::npos)
        at_ += end + 2;
      else
        throw failure("a comment has no end");
    }
    return '\0';
  }

  nlohmann::json scalar() {
    std::size_t end = std::min(text_.find_first_of(",:]}/ \t\n", at_), text_.size());
    if (text_.substr(at_).starts_with('"')) {
      for (end = at_ + 1; end < text_.size() && text_[end] != '"';)
        end += text_[end] == '\\' ? 2 : 1;
      ++end;
    }
    auto parsed = nlohmann::json::parse(text_.substr(at_, end - at_), nullptr, false);
    if (parsed.is_discarded())
      throw failure("a value was expected");
    at_ = end;
    return parsed;
  }

  JsonOutline member(int depth) {
    const std::size_t start = at_;
    if (next() != '"')
      throw failure("a name in double quotes was expected");
    std::string key = scalar();
    if (next() != ':')
      throw failure("`:` was expected");
    ++at_;
    JsonOutline node = value(depth);
    node.key = std::move(key);
    node.start = start;
    return node;
  }

  JsonOutline value(int depth) {
    if (depth > max_depth)
      throw failure(fmt::format("it nests deeper than {} levels", max_depth));
    const char first = next();
    JsonOutline node = {.start = at_, .value_start = at_};
    if (first == '{' || first == '[') {
      node.kind = first;
      const char last = first == '{' ? '}' : ']';
      for (++at_; next() != last;) {
        node.children.push_back(first == '{' ? member(depth + 1) : value(depth + 1));
        if (next() == ',')
          node.children.back().comma = at_++;
        else if (next() != last)
          throw failure(fmt::format("`,` or `{}` was expected", last));
      }
      ++at_;
    } else {
      node.scalar = scalar().dump();
    }
    node.end = at_;
    return node;
  }

  std::string_view text_;
  const std::string& name_;
  std::size_t at_ = 0;
};

// An array's elements, whose keys are empty, keep their order.
std::multimap<std::string_view, const JsonOutline*> by_key(const JsonOutline& parent) {
  std::multimap<std::string_view, const JsonOutline*> sorted;
  for (const JsonOutline& child : parent.children)
    sorted.emplace(child.key, &child);
  return sorted;
}

} // namespace

JsonOutline JsonOutline::parse(std::string_view text, const std::string& name) {
  return Parser(text, name).document();
}

bool JsonOutline::equals(const JsonOutline& other) const {
  const auto mine = by_key(*this);
  const auto theirs = by_key(other);
  return kind == other.kind && scalar == other.scalar &&
         std::equal(mine.begin(), mine.end(), theirs.begin(), theirs.end(),
                    [](const auto& a, const auto& b) {
                      return a.first == b.first && a.second->equals(*b.second);
                    });
}

} // namespace clforge::ide
