#include "project/ide/generated_files.hpp"

#include "base/text.hpp"

#include <clforge/error.hpp>

namespace clforge::ide {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// Eclipse's `KEY=VALUE` lines. Ours never change, so all there is to do is to add the new ones.
std::string merge_preferences(const Versions& file) {
  std::string text = file.current;
  for (const std::string_view line : split(trim(file.wanted), '\n')) {
    const std::string key = "\n" + std::string(line.substr(0, line.find('=') + 1));
    if (!contains("\n" + file.current, key) && !contains("\n" + file.earlier, key))
      text += (text.ends_with('\n') ? "" : "\n") + std::string(line) + "\n";
  }
  return text;
}

fs::path record_of(const fs::path& project, const fs::path& path) {
  // Eclipse takes any file that ends in `.launch` for one.
  return project / record_folder / (replace_all(path.native(), "/", "%") + ".last");
}

// The file's new bytes, saved in the manner of its present ones.
std::string merged(const fs::path& project, const fs::path& path, const std::string& bytes,
                   const std::string& wanted) {
  const fs::path record = record_of(project, path);
  const Versions file = {path, clean_text(bytes, path.native()),
                         is_file(record) ? read_text_file(record) : "", wanted};
  if (trim(file.current).empty())
    return wanted;
  const std::string text = path.extension() == ".json"    ? merge_json(file)
                           : path.extension() == ".prefs" ? merge_preferences(file)
                                                          : merge_xml(file);
  if (text == file.current)
    return bytes;
  return std::string(bytes.starts_with(byte_order_mark) ? byte_order_mark : "") +
         (contains(bytes, "\r\n") ? replace_all(text, "\n", "\r\n") : text);
}

void write_if_changed(const fs::path& file, const std::string& content) {
  fs::create_directories(file.parent_path());
  if (!is_file(file) || read_file(file) != content)
    write_file(file, content);
}

} // namespace

std::map<fs::path, Change> update_files(const fs::path& project, const ProjectFiles& wanted) {
  std::map<fs::path, Change> changes;
  ProjectFiles contents;
  for (const auto& [path, text] : wanted) {
    const bool exists = fs::exists(project / path);
    const std::string bytes = exists ? read_file(project / path) : "";
    contents[path] = merged(project, path, bytes, text);
    changes[path] = !exists                   ? Change::created
                    : contents[path] == bytes ? Change::none
                                              : Change::updated;
  }
  write_if_changed(project / record_folder / ".gitignore", "*\n");
  for (const auto& [path, text] : wanted) {
    write_if_changed(project / path, contents[path]);
    write_if_changed(record_of(project, path), text);
  }
  return changes;
}

} // namespace clforge::ide
