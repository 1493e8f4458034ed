#include "device/jit/sources/origin.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "device/jit/sources/nearby_files.hpp"
#include "device/report/sources.hpp"
#include "program/includes.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>

namespace clforge::device::jit {
namespace {

// Marks may skip so many lines in all. Those that would skip more give no excerpts.
constexpr std::size_t max_skipped_lines = 1'000'000;

struct Mark {
  std::size_t line = 0;
  std::optional<std::string> file;
};

// `#line 7 "blur.cl"`, or a preprocessor's `# 7 "blur.cl"`.
std::optional<Mark> mark_in(std::string_view line) {
  line = trim(line);
  if (!line.starts_with('#'))
    return std::nullopt;
  line = trim(line.substr(1));
  if (line.starts_with("line"))
    line = trim(line.substr(4));
  Mark mark;
  const auto [end, failure] = std::from_chars(line.data(), line.data() + line.size(), mark.line);
  if (failure != std::errc())
    return std::nullopt;
  line = trim(line.substr(end - line.data()));
  if (line.starts_with('"')) {
    mark.file.emplace();
    for (std::size_t i = 1; i + 1 < line.size() && line[i] != '"'; ++i)
      *mark.file += line[i] == '\\' ? line[++i] : line[i];
  }
  return mark;
}

std::size_t find(std::string_view text, std::string_view part) {
  const void* found = ::memmem(text.data(), text.size(), part.data(), part.size());
  return found ? static_cast<const char*>(found) - text.data() : std::string_view::npos;
}

std::size_t lines_before(std::string_view text, const char* place) {
  return std::count(text.begin(), place, '\n');
}

// From the first word to the last `}`. Libraries append declarations to defeat drivers' caches.
std::string_view body_of(std::string_view text) {
  return trim(text.substr(0, text.rfind('}') + 1));
}

// Lines of a program that are lines of a file. All count from 0.
struct Piece {
  const NearbyFile* file;
  std::size_t first;
  std::size_t count;
  std::size_t first_in_file;
};

std::vector<Piece> pieces_of(std::string_view text, const std::vector<NearbyFile>& files) {
  std::vector<Piece> pieces;
  const auto add = [&](const NearbyFile& file, const char* here, const char* there,
                       std::string_view shared) {
    pieces.push_back({&file, lines_before(text, here), lines_before(shared, shared.end()) + 1,
                      lines_before(file.text, there)});
  };
  const std::string_view body = body_of(text);
  for (const NearbyFile& file : files) {
    const std::string_view whole = trim(file.text);
    if (const std::size_t at = find(text, whole); at != text.npos && contains(whole, "{"))
      add(file, &text[at], whole.data(), whole);
    else if (const std::size_t within = find(file.text, body); within != text.npos && !body.empty())
      add(file, body.data(), &file.text[within], body);
  }
  // The longest first, and of those the nearest.
  std::sort(pieces.begin(), pieces.end(), [](const Piece& a, const Piece& b) {
    return std::pair(b.count, a.file) < std::pair(a.count, b.file);
  });
  return pieces;
}

// Directives do not count, since libclforge rewrites some.
bool has_lines_of(std::string_view file, const std::vector<std::string_view>& lines) {
  for (const std::string_view line : lines) {
    const std::string_view own = file.substr(0, file.find('\n'));
    file.remove_prefix(std::min(own.size() + 1, file.size()));
    if (!trim(line).starts_with('#') && !contains(own, trim(line)))
      return false;
  }
  return true;
}

} // namespace

std::string with_origins_marked(const std::string& text) {
  const std::vector<std::string_view> lines = split(text, '\n');
  if (contains(text, "__LINE__") || contains(text, "__FILE__") ||
      std::any_of(lines.begin(), lines.end(), mark_in))
    return text;
  std::vector<Piece> pieces = pieces_of(text, nearby_kernel_files());
  if (pieces.empty())
    pieces = pieces_of(text, nearby_host_files());

  // Two files share a line if the first has no final newline.
  std::vector<const Piece*> owners(lines.size());
  for (const Piece& piece : pieces)
    if (const auto first = owners.begin() + static_cast<std::ptrdiff_t>(piece.first);
        !first[static_cast<std::ptrdiff_t>(piece.count / 2)])
      std::replace(first, first + static_cast<std::ptrdiff_t>(piece.count),
                   static_cast<const Piece*>(nullptr), &piece);

  std::string marked;
  const Piece* current = nullptr;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (owners[i] != current && (i == 0 || !trim(lines[i - 1]).ends_with('\\'))) {
      current = owners[i];
      marked +=
          current ? line_mark(current->first_in_file + i - current->first + 1, current->file->path)
                  : line_mark(i + 1, "<source>");
    }
    marked.append(lines[i]).append(i + 1 < lines.size() ? "\n" : "");
  }
  return marked;
}

std::map<std::string, std::string> texts_by_file(const std::string& text, const std::string& name) {
  std::map<std::string, std::vector<std::string>> files;
  std::vector<std::string>* current = &files[name];
  std::size_t number = 1;
  const std::vector<std::string_view> given = split(text, '\n');
  std::size_t room = given.size() + max_skipped_lines;
  for (const std::string_view line : given) {
    if (const auto mark = mark_in(line)) {
      number = mark->line;
      current = mark->file ? &files[*mark->file] : current;
      continue;
    }
    if (!line.empty() && number >= 1 && number < current->size() + room) {
      const std::size_t size = std::max(current->size(), number + 1);
      room -= size - current->size();
      current->resize(size);
      (*current)[number - 1] = line;
    }
    ++number;
  }
  std::map<std::string, std::string> texts;
  for (const auto& [file, lines] : files)
    texts[file] = join(lines, "\n");
  return texts;
}

std::string home_of(const std::string& name, const std::string& text, const std::string& stem) {
  const fs::path path = name;
  const fs::path& copies = report::copies_folder();
  const bool is_copy = path.parent_path().parent_path().filename() == "sources" &&
                       path.parent_path().filename() == hash_of(text).substr(0, 16);
  const bool is_nameless = is_copy || name.starts_with('<') || name.starts_with("/<");
  std::error_code ignored;
  if (!is_nameless && is_file(path))
    return fs::absolute(path, ignored).lexically_normal();

  const std::vector<std::string_view> lines = split(text, '\n');
  if (contains(text, "{"))
    for (const NearbyFile& file : nearby_kernel_files())
      if ((is_nameless || fs::path(file.path).filename() == path.filename()) &&
          has_lines_of(file.text, lines))
        return file.path;
  if (!is_nameless || copies.empty())
    return name;
  return copies / hash_of(text).substr(0, 16) /
         (name.starts_with('<') ? stem + ".cl" : path.filename().string());
}

} // namespace clforge::device::jit
