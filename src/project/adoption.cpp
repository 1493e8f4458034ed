#include "project/adoption.hpp"

#include "base/text.hpp"
#include "sdk/cmake_toolchain.hpp"
#include "support/toml_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace clforge {
namespace {

// Paths start at the project's folder.
struct ExistingCode {
  std::set<fs::path> kernels;
  std::set<fs::path> mains;
  std::set<fs::path> other_sources;
  std::set<fs::path> header_folders;
};

// `int main(` at the start of a line, or `main(` under its return type.
bool defines_main(std::string_view text) {
  const auto lines = split(text, '\n');
  return std::any_of(lines.begin(), lines.end(), [](std::string_view line) {
    const std::vector<std::string> start = words(line.substr(0, line.find('(')));
    return contains(line, "(") && !start.empty() && start.back() == "main" &&
           (start.size() == 1 || start[0].ends_with("int") || start[0] == "auto");
  });
}

void take_file(ExistingCode& code, const fs::path& file, const fs::path& path) {
  const std::string ending = lower(path.extension().native());
  const bool is_in_tests = *path.begin() == "test" || *path.begin() == "tests";
  if (ending == ".h" || ending == ".hpp") {
    // From the folder `include`, if it lies in one.
    const auto top = std::find(path.begin(), path.end(), "include");
    fs::path folder;
    for (auto part = path.begin(); part != (top == path.end() ? std::prev(top) : std::next(top));)
      folder /= *part++;
    code.header_folders.insert(folder.empty() ? "." : folder);
  } else if (is_in_tests) {
    return;
  } else if (ending == ".cl" || ending == ".clcpp") {
    code.kernels.insert(path);
  } else if (ending == ".c" || ending == ".cc" || ending == ".cpp" || ending == ".cxx") {
    (defines_main(read_file(file)) ? code.mains : code.other_sources).insert(path);
  }
}

ExistingCode survey(const fs::path& folder) {
  ExistingCode code;
  const auto options = fs::directory_options::skip_permission_denied;
  for (fs::recursive_directory_iterator at(folder, options), end; at != end; ++at) {
    const fs::path path = at->path().lexically_relative(folder);
    if (path.filename().native().starts_with('.') || path == "build" ||
        is_file(at->path() / "CMakeCache.txt"))
      at.disable_recursion_pending();
    else if (is_file(at->path()))
      take_file(code, at->path(), path);
  }
  return code;
}

std::string manifest_text(const std::string& name, const ExistingCode& code) {
  std::set<std::string> patterns;
  for (const fs::path& kernel : code.kernels)
    patterns.insert(
        toml_quote((kernel.parent_path() / "*").concat(kernel.extension().native()).native()));
  return fmt::format("format = 1\n\n[project]\nname = {}\n\n"
                     "[kernels]\nfiles = [{}]\n"
                     "# The options that your program gives to clBuildProgram:\n"
                     "# std = \"CL1.2\"\n# include = [\"include\"]\n# define = [\"TILE=16\"]\n",
                     toml_quote(name), join({patterns.begin(), patterns.end()}, ", "));
}

std::string cmake_arguments(const std::set<fs::path>& paths) {
  std::string text;
  for (const fs::path& path : paths)
    text += "\n  " + sdk::cmake_quote(path.native());
  return text;
}

std::string cmake_text(const std::string& name, const ExistingCode& code) {
  std::string text = fmt::format("cmake_minimum_required(VERSION 3.22)\n"
                                 "project({} LANGUAGES C CXX)\n\n"
                                 "find_package(clforge REQUIRED)\n"
                                 "link_libraries(clforge::program m)\n",
                                 program_name(name));
  if (!code.header_folders.empty())
    text += fmt::format("include_directories({})\n", cmake_arguments(code.header_folders));
  if (!code.other_sources.empty())
    text +=
        fmt::format("\nadd_library(project.sources STATIC{})\nlink_libraries(project.sources)\n",
                    cmake_arguments(code.other_sources));

  std::vector<std::string> programs;
  for (const fs::path& main : code.mains) {
    std::string program =
        program_name(code.mains.size() == 1 ? name : (main.parent_path() / main.stem()).string());
    while (std::count(programs.begin(), programs.end(), program) != 0)
      program += "_";
    text += fmt::format("\nadd_executable({} {})\n", program, sdk::cmake_quote(main.native()));
    programs.push_back(program);
  }
  // Kernels of one name cannot lie beside one program; `clforge build` still checks them.
  std::set<fs::path> names;
  for (const fs::path& kernel : code.kernels)
    names.insert(kernel.filename());
  if (!programs.empty() && !names.empty() && names.size() == code.kernels.size())
    text += fmt::format("\nclforge_add_kernels({} MANIFEST)\n", programs.front());
  return text;
}

} // namespace

ProjectFiles adoption_files(const fs::path& folder, const TemplateChoice& choice) {
  const std::string name = folder.filename();
  ProjectFiles files = template_files(name, choice);
  const ExistingCode code = survey(folder);
  const bool has_cmake = is_file(folder / "CMakeLists.txt");
  if (code.kernels.empty() && code.mains.empty() && code.other_sources.empty() && !has_cmake)
    return files;
  return {{"clforge.toml", manifest_text(name, code)},
          {"CMakeLists.txt", cmake_text(name, code)},
          {"CMakePresets.json", files.at("CMakePresets.json")},
          {".gitignore", files.at(".gitignore")}};
}

} // namespace clforge
