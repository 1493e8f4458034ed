#include "sdk/sdk_box.hpp"

#include <algorithm>
#include <thread>

namespace clforge::test {

SdkBox::SdkBox() {
  variables["CLFORGE_MIRRORS"] =
      "https://=" + (home() / "nowhere/").string() + " https://github.com/=" + mirror().string();
  variables["no_proxy"] = "127.0.0.1";
  variables["GIT_CONFIG_GLOBAL"] = home() / "gitconfig";
  variables["SHELL"] = "/bin/sh";
  variables["CCACHE_DIR"] = std::nullopt;
  write_file(home() / "gitconfig", "[user]\nname = Test\nemail = test@example.org\n"
                                   "[init]\ndefaultBranch = main\n");
}

Command SdkBox::sdk_command(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), {build_folder() / "bin/clforge", "sdk"});
  return command(std::move(arguments));
}

RunResult SdkBox::sdk(std::vector<std::string> arguments) const {
  return clforge::run(sdk_command(std::move(arguments)));
}

std::string SdkBox::sdk_ok(std::vector<std::string> arguments) const {
  const RunResult result = sdk(std::move(arguments));
  EXPECT_THAT(result, Exits(0));
  return result.output;
}

std::string SdkBox::shell(const std::string& script) const {
  const std::string path = "PATH=" + shell_quote((build_folder() / "bin").native()) + ":$PATH\n";
  const RunResult result = run({"sh", "-ec", path + script});
  EXPECT_THAT(result, Exits(0)) << script;
  return std::string(trim(result.output));
}

void SdkBox::manifest(const std::string& tables) const {
  write("clforge.toml", "format = 1\n" + tables);
}

std::string SdkBox::commit(const std::string& folder, const std::string& word) const {
  write(folder + "/word", word);
  return shell("cd " + shell_quote(folder) +
               "; git init -q; git add word; git commit -qm change; git rev-parse HEAD");
}

std::string SdkBox::greeting() const {
  return std::string(trim(sdk_ok({"exec", "--", "greet"})));
}

std::string greeter(const std::string& source_keys) {
  return "[sdk.greeter]\n" + source_keys + R"toml(
build = '''
mkdir "$PREFIX/bin"
printf '#!/bin/sh\necho %s\n' "$(cat word)" > "$PREFIX/bin/greet"
chmod +x "$PREFIX/bin/greet"'''
)toml";
}

std::vector<std::string> built_by(const RunResult& result) {
  EXPECT_THAT(result, Exits(0));
  std::vector<std::string> names;
  for (const std::string_view line : split(result.errors, '\n'))
    if (const auto parts = words(line); parts.size() > 1 && parts[0] == "Built")
      names.push_back(parts[1]);
  std::sort(names.begin(), names.end());
  return names;
}

bool appears(const fs::path& file) {
  for (int tries = 0; tries < 6000 && !fs::exists(file); ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  return fs::exists(file);
}

} // namespace clforge::test
