#include "compiler/inputs.hpp"

#include "base/text.hpp"
#include "support/folder_walk.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <functional>
#include <set>

namespace clforge::compiler {
namespace {

std::string extension_of(const fs::path& path) {
  return lower(path.extension().native());
}

std::vector<fs::path> files_below(const fs::path& folder,
                                  const std::function<bool(const fs::path&)>& wanted) {
  std::vector<fs::path> files;
  FolderWalk().visit(folder, [&](const fs::path& path) {
    if (wanted(path) && is_file(path))
      files.push_back(path.lexically_normal());
  });
  return files;
}

bool matches(const fs::path::iterator& pattern, const fs::path::iterator& pattern_end,
             const fs::path::iterator& path, const fs::path::iterator& path_end) {
  if (pattern == pattern_end || path == path_end)
    return pattern == pattern_end && path == path_end;
  if (*pattern == "**" && (matches(std::next(pattern), pattern_end, path, path_end) ||
                           matches(pattern, pattern_end, std::next(path), path_end)))
    return true;
  return ::fnmatch(pattern->c_str(), path->c_str(), 0) == 0 &&
         matches(std::next(pattern), pattern_end, std::next(path), path_end);
}

// Only `**` makes it look into folders that the pattern does not name.
std::vector<fs::path> files_matching(const fs::path& folder, const fs::path::iterator& part,
                                     const fs::path::iterator& end) {
  if (*part == "**")
    return files_below(folder, [&](const fs::path& path) {
      const fs::path below = path.lexically_relative(folder);
      return matches(part, end, below.begin(), below.end());
    });
  std::vector<fs::path> files;
  for (const fs::path& path : std::set<fs::path>(fs::directory_iterator(folder), {})) {
    if (::fnmatch(part->c_str(), path.filename().c_str(), FNM_PERIOD) != 0)
      continue;
    if (std::next(part) == end && is_file(path))
      files.push_back(path.lexically_normal());
    else if (std::next(part) != end && is_folder(path) && !is_file(path / "CMakeCache.txt"))
      for (fs::path& file : files_matching(path, std::next(part), end))
        files.push_back(std::move(file));
  }
  return files;
}

std::vector<fs::path> files_for(const fs::path& argument) {
  if (is_folder(argument)) {
    auto files = files_below(argument, [](const fs::path& path) {
      return extension_of(path) == ".cl" || extension_of(path) == ".clcpp";
    });
    if (files.empty())
      throw Error("there is no `.cl` or `.clcpp` file in " + in_quotes(argument.native()))
          .hint("name files with other endings one by one");
    return files;
  }
  if (fs::exists(argument))
    return {argument};

  // The pattern starts below the last folder that exists, whose name may hold `[` or `*`.
  fs::path folder = argument.parent_path();
  while (!folder.empty() && !is_folder(folder))
    folder = folder.parent_path();
  const fs::path pattern = folder.empty() ? argument : argument.lexically_relative(folder);
  folder = folder.empty() ? "." : folder;
  std::vector<fs::path> files;
  if (pattern.native().find_first_of("*?[") != std::string::npos)
    files = files_matching(folder, pattern.begin(), pattern.end());
  if (files.empty())
    throw Error("cannot read " + in_quotes(argument.native())).because("No such file or directory");
  return files;
}

} // namespace

Inputs find_inputs(const std::vector<fs::path>& arguments) {
  Inputs inputs;
  std::set<fs::path> seen;
  for (const fs::path& argument : arguments) {
    try {
      if (argument == "-") {
        inputs.found.push_back({"<stdin>", read_file("/dev/stdin")});
        continue;
      }
      for (const fs::path& file : files_for(argument))
        if (seen.insert(is_file(file) ? fs::canonical(file) : file).second)
          inputs.found.push_back({file, // A pipe can be read only once, and only here.
                                  is_file(file) ? std::nullopt : std::optional(read_file(file)),
                                  extension_of(file) == ".clcpp"});
    } catch (const Error& error) {
      inputs.failures.push_back(error);
    } catch (const fs::filesystem_error& error) {
      inputs.failures.push_back(Error("cannot read all of " + in_quotes(argument.native()))
                                    .because(error.code().message()));
    }
  }
  return inputs;
}

Input joined(const std::vector<Input>& inputs) {
  if (inputs.size() == 1)
    return inputs.front();
  Input program{"<program>", ""};
  for (const Input& input : inputs) {
    if (input.text || input.name.find_first_of("\"\n") != std::string::npos)
      throw Error("cannot join " + in_quotes(input.name) + " with other files")
          .hint("use regular files, with no quote or line break in their names");
    *program.text += "#include \"" + input.name + "\"\n";
    program.is_cxx |= input.is_cxx;
  }
  return program;
}

} // namespace clforge::compiler
