#include "harness/sandbox.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace clforge {

std::ostream& operator<<(std::ostream& out, const RunResult& result) {
  return out << (result.timed_out ? "timeout" : result.status.text()) << "\n-- stdout\n"
             << result.output << "\n-- stderr\n"
             << result.errors;
}

} // namespace clforge

namespace clforge::test {

fs::path source_folder() {
  return CLFORGE_SOURCE_DIR;
}

fs::path build_folder() {
  return executable_path().parent_path().parent_path();
}

std::vector<fs::path> package_files(const std::string& package, std::string_view suffix) {
  const std::string listing = run({{"dpkg", "-L", package}}).output;
  std::vector<fs::path> files;
  for (const std::string_view line : split(listing, '\n'))
    if (!line.empty() && line.ends_with(suffix))
      files.emplace_back(line);
  if (files.empty())
    throw Error("the package " + package + " has no file that ends in " + in_quotes(suffix))
        .hint("`scripts/test` installs it");
  std::sort(files.begin(), files.end());
  return files;
}

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  ADD_FAILURE() << "no Error was thrown";
  return "";
}

Sandbox::Sandbox() : folder_(root_.path() / "my café") {
  fs::create_directory(folder_);
  variables = {{"XDG_CACHE_HOME", home() / "cache"}, {"XDG_DATA_HOME", home() / "data"}};
}

fs::path Sandbox::write(const fs::path& name, std::string_view content) const {
  fs::path path = folder_ / name;
  fs::create_directories(path.parent_path());
  write_file(path, content);
  return path;
}

Command Sandbox::command(std::vector<std::string> words) const {
  return {std::move(words), folder_, variables};
}

RunResult Sandbox::run(std::vector<std::string> words) const {
  return clforge::run(command(std::move(words)));
}

RunResult Sandbox::clforge(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), build_folder() / "bin/clforge");
  return run(std::move(arguments));
}

testing::Matcher<const RunResult&> Exits(int code) { // NOLINT(readability-identifier-naming)
  return testing::ResultOf(
      "ending", [](const RunResult& result) { return result.status.text(); },
      ExitStatus{code}.text());
}

} // namespace clforge::test
