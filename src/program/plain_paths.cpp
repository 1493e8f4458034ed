#include "program/plain_paths.hpp"

#include "base/text.hpp"
#include "program/includes.hpp"

#include <algorithm>

namespace clforge {
namespace {

fs::path plain_temp_folder() {
  const std::string folder = fs::temp_directory_path().string();
  const auto is_plain = [](char c) { return c > ' ' && c <= '~' && !contains("\"'\\", {&c, 1}); };
  return std::all_of(folder.begin(), folder.end(), is_plain) ? folder : "/tmp";
}

// Such a source can be included by its path, so that its own includes start at its own folder.
bool is_whole_file(const Source& source) {
  const fs::path path = source.name;
  return source.first_line == 1 && path.parent_path() == source.folder && is_file(path) &&
         path.filename().string().find_first_of("\"\n") == std::string::npos &&
         read_text_file(path) == source.text;
}

} // namespace

PlainPaths::PlainPaths(const std::vector<Source>& sources, const BuildFlags& flags)
    : root_(plain_temp_folder()), text_(flags.definitions), options_(flags.for_driver) {
  const auto search_in = [&](const fs::path& folder) {
    options_ += " -I " + link_to(folder).string();
  };
  for (const Source& source : sources) {
    if (is_whole_file(source)) {
      const fs::path path = link_to(source.folder) / fs::path(source.name).filename();
      text_ += "#include \"" + path.string() + "\"\n";
    } else {
      search_in(source.folder);
      text_ += line_mark(source.first_line, source.name) + source.text + "\n\n";
    }
  }
  std::for_each(flags.include_folders.begin(), flags.include_folders.end(), search_in);
}

fs::path PlainPaths::link_to(const fs::path& folder) {
  fs::path link = root_.path() / std::to_string(folders_.size());
  fs::create_directory_symlink(fs::current_path() / folder, link);
  folders_.push_back(folder);
  return link;
}

std::string PlainPaths::restore_paths(std::string log) const {
  for (std::size_t i = 0; i < folders_.size(); ++i)
    log = replace_all(log, (root_.path() / std::to_string(i) / "").native(),
                      (folders_[i] / "").native());
  return log;
}

} // namespace clforge
