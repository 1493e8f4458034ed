#include "target.hpp"

#include "base/temp_folder.hpp"
#include "testing/format/values.hpp"

#include <algorithm>

namespace clforge::fuzz {

std::map<std::string, Target>& targets() {
  static std::map<std::string, Target> all;
  return all;
}

bool add_target(const std::string& name, Target target) {
  return targets().emplace(name, target).second;
}

void require(bool holds, std::string_view what) {
  if (!holds)
    throw std::logic_error("it does not hold that " + std::string(what));
}

void require_line(const Error& error, const fs::path& file, const std::string& text) {
  const auto clean = unless_refused([&] { return clean_text(text, ""); });
  if (!clean)
    return;
  const std::string start = file.string() + ":";
  require(error.message().starts_with(start), "this names its file: " + error.message());
  const std::size_t line = std::stoul(error.message().substr(start.size()));
  require(line >= 1 && line <= split(*clean, '\n').size(),
          "this names a line of its file: " + error.message());
}

std::string as_saved_on_windows(const std::string& text) {
  return "\xEF\xBB\xBF" + replace_all(clean_text(text, ""), "\n", "\r\n");
}

std::string start_of(const runner::Values& values) {
  const std::size_t count = std::min<std::uint64_t>(values.length(), 37);
  const std::size_t size = count * values.type().size();
  const std::size_t middle = count / 2 * values.type().size();
  std::string whole;
  std::string first;
  std::string second;
  values.read(0, size, whole);
  values.read(middle, size - middle, second);
  values.read(0, middle, first);
  require(whole == first + second, "values are the same in pieces");
  return whole;
}

fs::path scratch_file(const std::string& name, std::string_view content) {
  static const TempFolder folder;
  fs::remove(folder.path() / name); // Replacing a file can wait for the disk.
  write_file(folder.path() / name, content);
  return folder.path() / name;
}

bool may_leave_folder(std::string_view input) {
  for (std::size_t i = 0; i + 1 < input.size(); ++i)
    if (input[i] == '/' && !is_space(input[i + 1]) && !contains("/*", input.substr(i + 1, 1)))
      return true;
  return false;
}

Seeds files_in(std::initializer_list<const char*> folders) {
  Seeds seeds;
  for (const char* folder : folders)
    for (const fs::path& file : fs::directory_iterator(fs::path(CLFORGE_SOURCE_DIR) / folder))
      if (is_file(file))
        seeds.push_back(read_file(file));
  std::sort(seeds.begin(), seeds.end());
  return seeds;
}

} // namespace clforge::fuzz
