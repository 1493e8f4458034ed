#include "project/ide/ide.hpp"

#include "support/json.hpp"

#include <nlohmann/json.hpp>

namespace clforge::ide {
namespace {

using nlohmann::json;

std::string in_workspace(const fs::path& path) {
  return path.is_absolute() ? path.string() : "${workspaceFolder}/" + path.string();
}

// Compilers and clforge both write FILE:LINE:COLUMN: SEVERITY: MESSAGE. VS Code's `$gcc` would do,
// but it comes with an extension.
json problem_matcher() {
  return {{"owner", "clforge"},
          {"fileLocation", {"autoDetect", "${workspaceFolder}"}},
          {"pattern",
           {{"regexp", R"(^(.+?):(\d+):(\d+): (?:fatal )?(error|warning): (.*)$)"},
            {"file", 1},
            {"line", 2},
            {"column", 3},
            {"severity", 4},
            {"message", 5}}}};
}

json task(const std::string& name, std::vector<std::string> arguments, const char* option,
          const json& group = {}) {
  if (option)
    arguments.emplace_back(option);
  json task = {{"label", "clforge: " + name},
               {"type", "process"},
               {"command", executable_path()},
               {"args", arguments},
               {"options", {{"cwd", "${workspaceFolder}"}}},
               {"problemMatcher", problem_matcher()}};
  if (!group.is_null())
    task["group"] = group;
  return task;
}

json tasks(const Project& project) {
  const auto default_of = [](const char* kind) {
    return json{{"kind", kind}, {"isDefault", true}};
  };
  return {{"version", "2.0.0"},
          {"tasks",
           {task("build debug", project.arguments("build"), "--debug", default_of("build")),
            task("build release", project.arguments("build"), "--release", "build"),
            task("check", {"check"}, nullptr, "build"),
            task("test", project.arguments("test"), nullptr, default_of("test")),
            task("sanitize", project.arguments("run"), "--sanitize", "test")}}};
}

json configuration(const Launch& launch) {
  json environment = json::array();
  for (const auto& [name, value] : launch.variables)
    environment.push_back({{"name", name}, {"value", value}});
  json commands = json::array({{{"text", "-enable-pretty-printing"}, {"ignoreFailures", true}}});
  if (!launch.gdb_commands.empty())
    commands.push_back({{"text", "source " + launch.gdb_commands.string()}});
  return {{"name", launch.name},
          {"type", "cppdbg"},
          {"request", "launch"},
          {"program", in_workspace(launch.program)},
          {"args", json::array()},
          {"cwd", "${workspaceFolder}"},
          {"environment", environment},
          {"stopAtEntry", launch.stops_in_main},
          {"MIMode", "gdb"},
          {"setupCommands", commands},
          {"preLaunchTask", launch.release ? "clforge: build release" : "clforge: build debug"}};
}

} // namespace

ProjectFiles vscode_files(const Project& project) {
  json configurations = json::array();
  for (const Launch& launch : launches(project))
    configurations.push_back(configuration(launch));
  // clangd and the debugger serve only files that VS Code takes for C or C++. Microsoft's own
  // engine would then judge kernels as such, so completion is left to clangd.
  const json settings = {{"files.associations", {{"*.cl", "c"}, {"*.clcpp", "cpp"}}},
                         {"C_Cpp.intelliSenseEngine", "disabled"}};
  const json extensions =
      json::array({"llvm-vs-code-extensions.vscode-clangd", "ms-vscode.cpptools"});
  return {{".vscode/tasks.json", json_text(tasks(project))},
          {".vscode/launch.json",
           json_text({{"version", "0.2.0"}, {"configurations", configurations}})},
          {".vscode/settings.json", json_text(settings)},
          {".vscode/extensions.json", json_text({{"recommendations", extensions}})}};
}

} // namespace clforge::ide
