#include "program/includes.hpp"

#include "base/text.hpp"
#include "program/directives.hpp"

#include <algorithm>
#include <charconv>
#include <map>

namespace clforge {
namespace {

constexpr std::size_t max_include_depth = 200; // Clang's limit.
constexpr std::size_t max_includes = 20'000;

std::string string_literal(std::string_view text) {
  const std::string escaped = replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"");
  return "\"" + replace_all(replace_all(escaped, "\n", "\\n"), "?\?", "?\\?") + "\"";
}

bool is_pragma_once(const Directive& directive) {
  return directive.name == "pragma" && directive.argument == "once";
}

// A branch of an `#if`, or the whole text.
struct Branch {
  std::size_t depth;
  std::size_t number; // Its own.
};

struct File {
  File(std::string content, std::size_t number)
      : text(std::move(content)), outline(outline_of(text)) {
    if (std::any_of(outline.directives.begin(), outline.directives.end(), is_pragma_once))
      once_macro = "CLFORGE_ONCE_" + std::to_string(number);
  }
  const std::string& guard() const { return once_macro.empty() ? outline.guard : once_macro; }

  std::string text;
  Outline outline;
  std::string once_macro; // Stands in for its `#pragma once`.
  // The innermost branch around it when it was last inlined. Earlier ones have ended.
  std::optional<Branch> inlined_in;
  bool is_open = false;
};

// The file name and line that logs should give, which the file's own `#line` may change.
struct Position {
  std::string quoted_name;
  long long line_shift = 0;

  std::string mark(unsigned line) const {
    return "#line " + std::to_string(line + line_shift) + " " + quoted_name + "\n";
  }
  void follow(const Directive& directive) {
    const std::string text =
        directive.name == "line" ? directive.argument : directive.name + " " + directive.argument;
    unsigned line = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), line).ec != std::errc())
      return;
    line_shift = static_cast<long long>(line) - directive.next_line;
    if (const std::size_t open = text.find('"'); open != std::string::npos)
      quoted_name = text.substr(open, text.rfind('"') + 1 - open);
  }
};

class Inliner {
public:
  explicit Inliner(const BuildFlags& flags) : flags_(flags) {
    result_.text = flags.definitions;
    const std::string options = join(flags.words, " ");
    result_.uses_clock = contains(options, "__DATE__") || contains(options, "__TIME");
  }

  // Each of these returns false if inlining must be given up.
  bool add(const Source& source) {
    File file(source.text, next_file_++);
    return emit(file, {string_literal(source.name), source.first_line - 1LL}, source.folder);
  }

  InlinedSource result() && { return std::move(result_); }

private:
  bool emit(File& file, Position position, const fs::path& folder) {
    if (file.outline.must_stay_a_file || file.is_open || ++depth_ > max_include_depth)
      return false;
    file.is_open = true;
    result_.uses_clock |= file.outline.uses_clock;
    std::string& out = result_.text;
    if (!file.once_macro.empty())
      out += "#ifndef " + file.once_macro + "\n";
    out += position.mark(1);

    std::size_t copied = 0;
    bool lines_moved = false;
    const auto copy_to = [&](std::size_t end) {
      out.append(file.text, copied, end - copied);
      copied = end;
    };
    for (const Directive& directive : file.outline.directives) {
      if (out.size() > max_text_size)
        return false;
      if (directive.name == "include" || is_pragma_once(directive)) {
        copy_to(directive.begin);
        copied = directive.end;
        if (is_pragma_once(directive))
          out += "#define " + file.once_macro + "\n";
        else if (!include(directive.argument, folder))
          return false;
        lines_moved = true;
        out += position.mark(directive.next_line);
      } else if (follow_branches(file, directive) && lines_moved) {
        // A `#line` in a branch that is not taken has no effect.
        copy_to(directive.end);
        out += (out.ends_with('\n') ? "" : "\n") + position.mark(directive.next_line);
      } else {
        position.follow(directive);
      }
    }
    copy_to(file.text.size());
    // Two, because the last line may end in a backslash.
    out += file.once_macro.empty() ? "\n\n" : "\n\n#endif\n";
    file.is_open = false;
    --depth_;
    return out.size() <= max_text_size;
  }

  // Returns whether the directive ends a branch. A file's guard counts as no branch.
  bool follow_branches(const File& file, const Directive& directive) {
    const std::vector<Directive>& all = file.outline.directives;
    if (!file.outline.guard.empty() && (&directive == &all.front() || &directive == &all.back()))
      return false;
    const std::string& name = directive.name;
    const bool switches = name == "else" || name.starts_with("elif");
    const bool ends = switches || name == "endif";
    if (ends)
      branches_.pop_back();
    if (switches || name == "if" || name == "ifdef" || name == "ifndef")
      branches_.push_back(next_branch_++);
    return ends;
  }

  bool include(const std::string& argument, const fs::path& folder) {
    const bool angled = argument.starts_with('<');
    const std::size_t close = argument.find(angled ? '>' : '"', 1);
    const bool literal = (angled || argument.starts_with('"')) && close != std::string::npos;
    if (++includes_ > max_includes)
      return false;
    result_.has_computed_include |= !literal;
    const fs::path path = literal ? find(argument.substr(1, close - 1), angled, folder) : "";
    File* file = path.empty() ? nullptr : open(path);
    if (!file) {
      emit_doubt(argument);
      return true;
    }
    // Repeating a guarded file at each mention would take exponential space, or never end.
    if (!file->guard().empty() && was_inlined_on_the_way_here(*file)) {
      result_.text += "#ifndef " + file->guard() + "\n";
      emit_doubt(argument);
      result_.text += "#endif\n";
      return true;
    }
    file->inlined_in = {branches_.size() - 1, branches_.back()};
    return emit(*file, {string_literal(path.lexically_normal().native())}, path.parent_path());
  }

  bool was_inlined_on_the_way_here(const File& file) const {
    const std::optional<Branch>& then = file.inlined_in;
    return then && then->depth < branches_.size() && branches_[then->depth] == then->number;
  }

  void emit_doubt(const std::string& argument) {
    result_.has_doubts = true;
    result_.text.append("#error ")
        .append(doubt_marker)
        .append(" " + string_literal(argument) + "\n");
  }

  fs::path find(const std::string& name, bool angled, const fs::path& folder) const {
    if ((!angled || name.starts_with('/')) && is_file(folder / name))
      return folder / name;
    for (const fs::path& candidate : flags_.include_folders)
      if (is_file(candidate / name))
        return candidate / name;
    return {};
  }

  // Null if it cannot be read, which is no fault under a false `#if`.
  File* open(const fs::path& path) {
    std::error_code failure;
    const fs::path identity = fs::canonical(path, failure);
    if (const auto known = files_.find(identity); known != files_.end())
      return &known->second;
    try {
      File& file =
          files_.emplace(identity, File(read_text_file(identity), next_file_++)).first->second;
      result_.files.push_back(path);
      return &file;
    } catch (const Error&) {
      return nullptr;
    }
  }

  const BuildFlags& flags_;
  InlinedSource result_;
  std::map<fs::path, File> files_;
  std::vector<std::size_t> branches_ = {0}; // The numbers of those that are open, outermost first.
  std::size_t next_branch_ = 1;
  std::size_t includes_ = 0;
  std::size_t next_file_ = 0;
  std::size_t depth_ = 0;
};

} // namespace

Source read_source(const fs::path& path) {
  return {read_text_file(path), path.string(), path.parent_path()};
}

std::string line_mark(unsigned line, std::string_view name) {
  return Position{string_literal(name)}.mark(line);
}

std::optional<InlinedSource> inline_includes(const std::vector<Source>& sources,
                                             const BuildFlags& flags) {
  Inliner inliner(flags);
  for (const Source& source : sources)
    if (!inliner.add(source))
      return std::nullopt;
  return std::move(inliner).result();
}

} // namespace clforge
