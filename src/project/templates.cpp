#include "project/templates.hpp"

#include "base/text.hpp"
#include "support/installation.hpp"
#include "support/suggestion.hpp"
#include "support/toml_table.hpp"

#include <algorithm>
#include <set>

namespace clforge {
namespace {

fs::path template_folder(const std::string& name) {
  const std::vector<std::string> names = template_names();
  if (std::find(names.begin(), names.end(), name) == names.end())
    throw Error("there is no template " + in_quotes(name)).hint(suggestion(name, names));
  return installed_data("templates") / name;
}

bool is_for_other_language(const fs::path& file, bool is_c) {
  return *file.begin() == "src" && file.extension().native().ends_with("pp") == is_c;
}

} // namespace

std::vector<std::string> template_names() {
  std::set<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(installed_data("templates")))
    if (entry.is_directory() && entry.path().filename() != "common")
      names.insert(entry.path().filename());
  return {names.begin(), names.end()};
}

ProjectFiles template_files(const std::string& project, const TemplateChoice& choice) {
  const bool is_c = choice.language == "c";
  // The project's name comes last, so that nothing in it is taken for a placeholder.
  const std::vector<std::pair<std::string, std::string>> values = {
      {"@PROGRAM@", program_name(project)},
      {"@LANGUAGE@", is_c ? "C" : "CXX"},
      // Without extensions CMake spells the standard out, which an older clangd needs.
      {"@STANDARD@", is_c ? "set(CMAKE_C_STANDARD 11)"
                          : "set(CMAKE_CXX_STANDARD 17)\nset(CMAKE_CXX_EXTENSIONS OFF)"},
      {"@MAIN@", is_c ? "src/main.c" : "src/main.cpp"},
      {"\"@NAME@\"", toml_quote(project)}};
  const fs::path chosen = template_folder(choice.name);
  ProjectFiles files;
  for (const fs::path& layer : {chosen.parent_path() / "common", chosen})
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(layer)) {
      const fs::path path = entry.path().lexically_relative(layer);
      if (entry.is_directory() || is_for_other_language(path, is_c))
        continue;
      std::string& text = files[path] = read_file(entry);
      for (const auto& [placeholder, value] : values)
        text = replace_all(text, placeholder, value);
    }
  return files;
}

std::string program_name(std::string_view project) {
  std::string spaced(project);
  std::replace_if(
      spaced.begin(), spaced.end(), [](unsigned char c) { return !std::isalnum(c) && c != '_'; },
      ' ');
  const std::string name = join(words(spaced), "-");
  // Targets and files that CMake or clforge's package has already.
  const std::set<std::string> taken = {"all",        "clean",      "help",           "install",
                                       "test",       "package",    "package_source", "Testing",
                                       "clforge",    "edit_cache", "rebuild_cache",  "CMakeFiles",
                                       "preinstall", "m"};
  return name.empty() ? "app" : taken.contains(name) ? name + "-app" : name;
}

std::vector<fs::path> write_missing(const fs::path& folder, const ProjectFiles& files) {
  std::vector<fs::path> written;
  for (const auto& [path, text] : files) {
    const fs::path file = folder / path;
    std::error_code failure;
    if (fs::exists(fs::symlink_status(file, failure)))
      continue;
    fs::create_directories(file.parent_path(), failure);
    if (failure)
      throw Error("cannot make the folder " + in_quotes(file.parent_path().native()))
          .because(failure.message());
    write_file(file, text);
    written.push_back(path);
  }
  return written;
}

void create_project(const fs::path& folder, const TemplateChoice& choice) {
  if (folder.empty())
    throw Error("a project needs a name");
  if (fs::exists(fs::symlink_status(folder)) && !(is_folder(folder) && fs::is_empty(folder)))
    throw Error("cannot make the project " + in_quotes(folder.native()))
        .because(is_folder(folder) ? "that folder is not empty" : "a file has that name")
        .hint("choose another name, or run `clforge init` in a folder of existing code");
  const fs::path whole = (fs::absolute(folder) / "").lexically_normal().parent_path();
  write_missing(folder, template_files(whole.filename(), choice));
}

} // namespace clforge
