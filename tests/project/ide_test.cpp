#include "project/project_box.hpp"
#include "support/json.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <regex>

namespace clforge::test {
namespace {

using nlohmann::json;

// What real clangd says about a file of the project.
struct Clangd {
  // It is asked to complete the first `rsq` in the file.
  Clangd(const ProjectBox& box, const fs::path& name) {
    const std::string text = box.read(name);
    const std::string before = text.substr(0, text.find("rsq") + 3);
    const std::string uri = "file://" + replace_all((box.folder() / name).native(), " ", "%20");
    const json position = {{"line", std::count(before.begin(), before.end(), '\n')},
                           {"character", before.size() - before.rfind('\n') - 1}};
    std::string input;
    const auto send = [&](const char* method, const json& parameters, int id = 0) {
      json message = {{"jsonrpc", "2.0"}, {"method", method}, {"params", parameters}};
      if (id != 0)
        message["id"] = id;
      input += fmt::format("Content-Length: {}\r\n\r\n{}", message.dump().size(), message.dump());
    };
    send("initialize", {{"capabilities", json::object()}}, 1);
    send("textDocument/didOpen",
         {{"textDocument", {{"uri", uri}, {"languageId", "c"}, {"version", 1}, {"text", text}}}});
    send("textDocument/completion", {{"textDocument", {{"uri", uri}}}, {"position", position}}, 2);
    send("shutdown", nullptr, 3);
    send("exit", nullptr);
    const RunResult result =
        run(box.command({"clangd-22", "--sync", "--background-index=false"}), {.input = input});

    const std::string lines = replace_all(result.output, "Content-Length", "\n");
    bool has_verdict = false;
    for (const std::string_view line : split(lines, '\n')) {
      const json message = line.starts_with('{') ? json::parse(line) : json::object();
      has_verdict |= message.value("method", "") == "textDocument/publishDiagnostics";
      for (const json& item : message.value("/result/items"_json_pointer, json::array()))
        completions.push_back(item.at("filterText"));
      for (const json& item : message.value("/params/diagnostics"_json_pointer, json::array()))
        diagnostics.push_back(item.at("message"));
    }
    EXPECT_TRUE(has_verdict) << result;
  }

  std::vector<std::string> completions;
  std::vector<std::string> diagnostics;
};

TEST(Ide, ClangdCompletesBuiltinsAndFlagsOnlyWhatIsWrong) {
  const ProjectBox box("n-body");
  box.edit("clforge.toml", "# define = [\"TILE=16\"]", "define = \"TILE=8 * 2\"");
  box.edit("kernels/n_body.cl", "acceleration = 0.0f", "acceleration = rsqrt((float)(TILE))");
  ASSERT_THAT(box.clforge({"ide", "clangd"}), Exits(0));
  EXPECT_THAT(Clangd(box, "src/main.c").diagnostics, IsEmpty());
  for (const char* file : {"kernels/n_body.cl", "kernels/gravity.h"}) {
    const Clangd clean(box, file);
    EXPECT_THAT(clean.diagnostics, IsEmpty()) << file;
    EXPECT_THAT(clean.completions, testing::Contains("rsqrt")) << file;
    box.append(file, "int planted(void) { return TILE + nowhere; }\n");
    EXPECT_THAT(Clangd(box, file).diagnostics, ElementsAre(HasSubstr("'nowhere'"))) << file;
  }
}

TEST(Ide, ClangdFollowsTheManifestAtTheNextBuild) {
  const ProjectBox box;
  box.write("kernels/wide.cl", "#ifndef cl_khr_fp64\n#error no double\n#endif\n");
  ASSERT_THAT(box.clforge({"ide", "clangd"}), Exits(0));
  EXPECT_THAT(Clangd(box, "kernels/wide.cl").diagnostics, IsEmpty());
  box.edit("clforge.toml", "# profiles = [\"nvidia\", ", "profiles = [");
  EXPECT_THAT(box.clforge({"build"}), Exits(1));
  EXPECT_THAT(Clangd(box, "kernels/wide.cl").diagnostics, ElementsAre(HasSubstr("double")));
}

json entry_named(const json& list, const std::string& name) {
  for (const json& entry : list)
    if (entry.value("label", entry.value("name", "")) == name)
      return entry;
  throw Error("there is no entry " + name);
}

RunResult run_task(const ProjectBox& box, const json& task) {
  std::vector<std::string> words = task.at("args");
  words.insert(words.begin(), task.at("command").get<std::string>());
  return box.run(words);
}

TEST(Ide, VsCodesTaskReportsAKernelsErrorAsAProblem) {
  const ProjectBox box;
  ASSERT_THAT(box.clforge({"ide", "vscode"}), Exits(0));
  box.edit("kernels/vector_add.cl", "b[i];", "c[i];");
  const json task = entry_named(read_json_file(box.folder() / ".vscode/tasks.json").at("tasks"),
                                "clforge: build release");
  const json& pattern = task.at("problemMatcher").at("pattern");
  const std::regex expression(pattern.at("regexp").get<std::string>(), std::regex::multiline);
  const std::string errors = run_task(box, task).errors;
  std::smatch match;
  ASSERT_TRUE(std::regex_search(errors, match, expression)) << errors;
  EXPECT_EQ(box.folder() / match.str(pattern.at("file")), box.folder() / "kernels/vector_add.cl");
  EXPECT_EQ(match.str(pattern.at("line")), "4");
}

std::string attribute_in(const ProjectBox& box, const fs::path& file, const std::string& path) {
  pugi::xml_document document;
  EXPECT_TRUE(document.load_string(box.read(file).c_str())) << file;
  return document.select_node(path.c_str()).attribute().value();
}

std::string eclipse_launch_value(const ProjectBox& box, const std::string& launch,
                                 const char* key) {
  return attribute_in(box, fmt::format(".settings/{} {}.launch", launch, ProjectBox::program),
                      fmt::format("//*[@key='org.eclipse.cdt.{}']/@value", key));
}

// Does what Eclipse does before a launch, and gives the program.
fs::path build_for_eclipse_launch(const ProjectBox& box, const std::string& launch) {
  const auto builder = [&](const char* name) {
    return attribute_in(
        box, ".cproject",
        fmt::format("//configuration[@id='{}']//builder/@{}",
                    eclipse_launch_value(box, launch, "launch.PROJECT_BUILD_CONFIG_ID_ATTR"),
                    name));
  };
  std::vector<std::string> command = words(builder("arguments"));
  command.insert(command.begin(), builder("command"));
  command.push_back(builder("incrementalBuildTarget"));
  EXPECT_THAT(box.run(command), Exits(0));
  return box.folder() / eclipse_launch_value(box, launch, "launch.PROGRAM_NAME");
}

TEST(Ide, EclipsesLaunchRunsWhatItsConfigurationBuilds) {
  const ProjectBox box;
  ASSERT_THAT(box.clforge({"ide", "eclipse"}), Exits(0));
  const fs::path program = build_for_eclipse_launch(box, "Run");
  EXPECT_EQ(program.parent_path().filename(), "release");
  EXPECT_THAT(box.run({program}), Exits(0));
  EXPECT_THAT(box.read(".cproject"), HasSubstr("&quot;/usr/include&quot;"));
}

// As both editors do it: the launch's commands, then the breakpoints by whole paths, then `run`.
void expect_stop_in_kernel(const ProjectBox& box, const fs::path& program,
                           const std::vector<std::string>& setup) {
  const std::string place = (box.folder() / "kernels/vector_add.cl:4").string();
  const std::string input = join(setup, "\n") + "\n-break-insert -f \"" + place + "\"\n-exec-run\n";
  EXPECT_THAT(
      run(box.command({"gdb", "--nx", "--interpreter=mi2", program}), {.input = input}).output,
      testing::ContainsRegex("\\*stopped,reason=.breakpoint-hit[^\n]*vector_add.cl.,line=.4"));
}

TEST(Ide, EclipsesLaunchStopsInAKernel) {
  const ProjectBox box;
  ASSERT_THAT(box.clforge({"ide", "eclipse"}), Exits(0));
  const std::string launch = "Debug kernels of";
  expect_stop_in_kernel(box, build_for_eclipse_launch(box, launch),
                        {"source " + eclipse_launch_value(box, launch, "dsf.gdb.GDB_INIT")});
}

TEST(Ide, VsCodesLaunchStopsInAKernel) {
  const ProjectBox box;
  ASSERT_THAT(box.clforge({"ide", "vscode"}), Exits(0));
  const json launch =
      entry_named(read_json_file(box.folder() / ".vscode/launch.json").at("configurations"),
                  std::string("Debug kernels of ") + ProjectBox::program);
  const json tasks = read_json_file(box.folder() / ".vscode/tasks.json").at("tasks");
  ASSERT_THAT(run_task(box, entry_named(tasks, launch.at("preLaunchTask"))), Exits(0));
  std::vector<std::string> setup;
  for (const json& command : launch.at("setupCommands"))
    setup.push_back(command.at("text"));
  expect_stop_in_kernel(box,
                        replace_all(launch.at("program").get<std::string>(), "${workspaceFolder}",
                                    box.folder().native()),
                        setup);
}

TEST(Ide, RunningItAgainKeepsTheUsersEdits) {
  const ProjectBox box;
  const std::string settings =
      "{\n\t// Mine.\n\t\"files.associations\": {\"*.cl\": \"opencl\"},\n}";
  box.write(".vscode/settings.json", settings);
  const auto generate = [&] {
    for (const char* editor : {"eclipse", "vscode"})
      ASSERT_THAT(box.clforge({"ide", editor}), Exits(0));
  };
  generate();
  box.edit(".vscode/launch.json", "\"args\": []", "\"args\": [\"99\"] /* few */");
  box.edit(".cproject", "name=\"Release\"", "name=\"Fast\"");
  box.edit(".project", "my café", "renamed");
  box.append(".settings/org.eclipse.core.runtime.prefs", "line.separator=\\n\n");
  box.append("CMakeLists.txt", "add_executable(second src/main.c)\n"
                               "target_include_directories(second PRIVATE added)\n");
  generate();
  EXPECT_THAT(
      box.read(".vscode/settings.json"),
      AllOf(HasSubstr("// Mine."), HasSubstr("\"*.cl\": \"opencl\""), HasSubstr("*.clcpp")));
  EXPECT_THAT(box.read(".vscode/launch.json"),
              AllOf(HasSubstr("[\"99\"] /* few */"), HasSubstr("Debug second")));
  EXPECT_THAT(box.read(".cproject"), AllOf(HasSubstr("Fast"), HasSubstr("${ProjDirPath}/added")));
  EXPECT_THAT(box.read(".settings/org.eclipse.core.runtime.prefs"), HasSubstr("line.separator"));
  EXPECT_EQ(eclipse_launch_value(box, "Run", "launch.PROJECT_ATTR"), "renamed");
  for (const char* editor : {"eclipse", "vscode"})
    EXPECT_THAT(box.clforge({"ide", editor}).errors, Not(testing::ContainsRegex("wrote|updated")));
}

} // namespace
} // namespace clforge::test
