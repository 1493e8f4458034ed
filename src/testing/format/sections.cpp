#include "testing/format/sections.hpp"

#include "base/text.hpp"
#include "support/suggestion.hpp"
#include "support/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

namespace clforge::runner {
namespace {

// Each test is read with all of `[config]`.
constexpr std::size_t max_config_entries = 1000;
constexpr std::size_t max_entries = 1'000'000;
constexpr std::size_t max_tests = 100'000;

const std::vector<std::string> section_names = {"config", "test", "program source",
                                                "program binary"};

std::string_view without_comment(std::string_view line) {
  return line.substr(0, line.find('#'));
}

// The name of the section that `line` starts, if it looks like such a line.
std::optional<std::string> heading_in(std::string_view line) {
  line = trim(line);
  const std::size_t close = line.find(']');
  if (!line.starts_with('[') || close == std::string_view::npos)
    return std::nullopt;
  return lower(join(words(line.substr(1, close - 1)), " "));
}

bool starts_known_section(std::string_view line) {
  const auto name = heading_in(line);
  return name && trim(without_comment(line)).ends_with(']') &&
         std::count(section_names.begin(), section_names.end(), *name) > 0;
}

// The lines of a comment, without the star that editors put before each.
std::vector<std::string_view> comment_lines(std::string_view body) {
  std::vector<std::string_view> lines = split(body, '\n');
  for (std::string_view& line : lines)
    if (trim(line).starts_with('*'))
      line.remove_prefix(line.find('*') + 1);
  return lines;
}

// Doxygen's comments start the same way, so it is the content that marks a test.
std::vector<std::string_view> test_comments(std::string_view text) {
  std::vector<std::string_view> bodies;
  for (std::size_t open = text.find("/*!"); open != std::string_view::npos;) {
    const std::size_t close = text.find("*/", open + 3);
    std::string_view body = text.substr(open + 3, close - (open + 3));
    if (body.ends_with('!'))
      body.remove_suffix(1);
    const auto lines = comment_lines(body);
    if (std::any_of(lines.begin(), lines.end(), [](std::string_view line) {
          const auto name = heading_in(line);
          return name == "config" || name == "test";
        }))
      bodies.push_back(body);
    open = text.find("/*!", close);
  }
  return bodies;
}

void check_limit(std::size_t count, std::size_t limit, std::string_view what, const Place& place) {
  if (count == limit)
    throw place.error(fmt::format("this is past the limit of {} {}", limit, what))
        .hint("split the file");
}

class Parser {
public:
  explicit Parser(TestFile& file) : file_(file) {}

  // A section ends with the lines that hold it.
  void parse(std::vector<std::string_view> lines, std::size_t first_line) {
    lines_ = std::move(lines);
    next_ = 0;
    section_ = nullptr;
    while (next_ < lines_.size()) {
      const Place place = {file_.name, static_cast<unsigned>(first_line + next_)};
      std::string_view line = trim(without_comment(lines_[next_++]));
      if (const auto name = heading_in(line)) {
        start_section(*name, place);
        line = trim(line.substr(line.find(']') + 1));
      }
      if (!line.empty())
        add_entry(line, place);
    }
  }

private:
  void start_section(const std::string& name, const Place& place) {
    const bool has_config = file_.config.place.line != 0;
    if (name == "config") {
      if (has_config)
        throw place.error("this is a second `[config]` section")
            .hint("a file has one; later comments hold only `[test]` sections");
      section_ = &(file_.config = {place});
    } else if (name == "test") {
      if (!has_config)
        throw place.error("`[test]` comes before `[config]`")
            .hint("start with `[config]`, even an empty one");
      check_limit(file_.tests.size(), max_tests, "tests in a file", place);
      section_ = &file_.tests.emplace_back(Section{place});
    } else if (name == "program source" || name == "program binary") {
      take_program(name == "program binary", place);
    } else {
      throw place.error(fmt::format("unknown section `[{}]`", name))
          .hint(suggestion(name, section_names));
    }
  }

  void take_program(bool is_binary, const Place& place) {
    if (file_.program || !file_.is_all_sections())
      throw place.error("the file already has a program");
    file_.program = {"", place.line + 1, is_binary};
    while (next_ < lines_.size() && !starts_known_section(lines_[next_]))
      file_.program->text.append(lines_[next_++]).append("\n");
    section_ = nullptr;
  }

  void add_entry(std::string_view line, const Place& place) {
    const std::size_t colon = line.find(':');
    const std::string key = lower(trim(line.substr(0, colon)));
    if (colon == std::string_view::npos || key.empty() || words(key).size() > 1)
      throw place.error(fmt::format("`{}` is no `key: value` line", line.substr(0, 60)))
          .hint("end a line with `\\` to continue it, and start a comment with `#`");
    if (!section_)
      throw place.error(fmt::format("`{}` stands outside `[config]` and `[test]`", key));

    check_limit(entries_++, max_entries, "entries in a file", place);
    if (section_ == &file_.config)
      check_limit(section_->entries.size(), max_config_entries, "entries in `[config]`", place);

    std::string value(line.substr(colon + 1));
    while (value.ends_with('\\')) {
      value.pop_back();
      if (next_ == lines_.size() || starts_known_section(lines_[next_]))
        break;
      const std::string_view more = without_comment(lines_[next_++]);
      value += more.substr(0, more.find_last_not_of(" \t") + 1);
    }
    if (trim(value).empty())
      throw place.error(fmt::format("`{}` has no value", key));
    section_->entries.push_back({key, std::string(trim(value)), place});
  }

  TestFile& file_;
  std::vector<std::string_view> lines_;
  std::size_t entries_ = 0;
  std::size_t next_ = 0;
  Section* section_ = nullptr;
};

} // namespace

Error Place::error(std::string_view message) const {
  return Error(fmt::format("{}:{}: {}", file, line, message));
}

const Entry* Section::find(std::string_view key) const {
  const auto last = std::find_if(entries.rbegin(), entries.rend(),
                                 [&](const Entry& entry) { return entry.key == key; });
  return last == entries.rend() ? nullptr : &*last;
}

bool TestFile::is_all_sections() const {
  return is_program_test(path);
}

std::vector<std::string> TestFile::labels() const {
  std::vector<std::string> result;
  std::map<std::string, unsigned> uses;
  for (const Section& test : tests) {
    const Entry* named = test.find("name") ? test.find("name") : test.find("kernel_name");
    const std::string label = named ? named->value : fmt::format("test {}", result.size() + 1);
    // No name holds `#`, which starts a comment.
    const unsigned use = ++uses[label];
    result.push_back(use == 1 ? label : fmt::format("{} #{}", label, use));
  }
  if (result.empty())
    result.emplace_back();
  return result;
}

bool has_test_comment(std::string_view bytes) {
  std::string text(bytes);
  std::erase(text, '\0');
  std::replace(text.begin(), text.end(), '\r', '\n');
  return !test_comments(text).empty();
}

bool is_program_test(const fs::path& path) {
  return lower(path.extension().native()) == ".program_test";
}

TestFile parse_test_file(const fs::path& path, std::string bytes) {
  TestFile file = {path, display_path(path)};
  file.text = clean_text(std::move(bytes), file.name);
  const std::string_view text = file.text;
  Parser parser(file);
  if (file.is_all_sections()) {
    parser.parse(split(text, '\n'), 1);
  } else {
    std::size_t line = 1;
    auto counted_to = text.begin();
    for (const std::string_view body : test_comments(text)) {
      line += std::count(std::exchange(counted_to, body.begin()), body.begin(), '\n');
      parser.parse(comment_lines(body), line);
    }
  }
  if (file.config.place.line == 0)
    throw Place{file.name, 1}
        .error("there is no `[config]` section")
        .hint("start the test with one");
  return file;
}

} // namespace clforge::runner
