// Holds every subcommand that the help lists to docs/commands.md.

#include "base/text.hpp"
#include "harness/drivers.hpp"

#include <algorithm>
#include <set>

namespace clforge::test {
namespace {

using testing::MatchesRegex;
using Words = std::vector<std::string>;

struct Option {
  std::string value_name;
  std::string help; // Without what is particular to the subcommand.
};

struct Subcommand {
  std::string path; // "sdk install".
  std::map<std::string, Option> options;
};

// What a subcommand needs before it looks at other options.
const std::map<std::string, std::string> arguments = {
    {"check", "saxpy.cl"}, {"compile", "saxpy.cl --emit binary -o out"},
    {"debug", "saxpy.cl"}, {"sanitize", "saxpy.cl"},
    {"test", "saxpy.cl"},  {"report", "run.json"},
    {"ide", "vscode"},     {"sdk remove", "pocl"},
    {"sdk exec", "true"},  {"compare", "run.json run.json"}};

testing::Matcher<const RunResult&> is_refused() {
  return AllOf(Exits(2), testing::Field(&RunResult::output, IsEmpty()),
               testing::Field(&RunResult::errors,
                              MatchesRegex("error: [^\n]+\n(  cause: [^\n]+\n(  hint: [^\n]+\n)?|"
                                           "  hint: [^\n]+\n)")));
}

class Conventions : public testing::Test, public DriverSandbox {
public:
  Conventions() {
    variables["TMPDIR"] = home() / "tmp";
    fs::create_directory(home() / "tmp");
    write("saxpy.cl", kernel);
    write("run.json", R"({"format": 1, "results": [{"name": "a", "file": "a.cl", "kind": "kernel",
      "environment": "host", "target": "local", "device": "d", "status": "pass", "message": "",
      "output": "", "seconds": 1}], "environments": [], "summary": {"seconds": 1}})");
    write("clforge.toml", "format = 1\n[deploy]\nprograms = ['app']\n");
    read_help("");
  }

  void TearDown() override { EXPECT_TRUE(fs::is_empty(home() / "tmp")); }

  RunResult shell(const std::string& line) const {
    return run({"sh", "-c", "exec \"$0\" " + line, build_folder() / "bin/clforge"});
  }

  // A line for each subcommand that has the option, to which more words can be added.
  Words lines_with(const std::string& option) const {
    Words lines;
    for (const auto& [path, options] : subcommands)
      if (options.contains(option))
        lines.push_back(
            join({path, arguments.contains(path) ? arguments.at(path) : "", option, ""}, " "));
    EXPECT_GT(lines.size(), 0U) << option;
    return lines;
  }

  const std::string kernel = read_file(source_folder() / "examples/kernel/saxpy.cl");
  std::vector<Subcommand> subcommands;

private:
  void read_help(const std::string& path) {
    const RunResult help = shell(path + " --help");
    ASSERT_THAT(help, Exits(0));
    Subcommand found = {path};
    // An option's text may go on in lines that are indented further.
    const std::string text = replace_all(help.output, "\n    ", "    ");
    std::string_view group;
    for (const std::string_view line : split(text, '\n')) {
      if (!line.starts_with(' ')) {
        group = line;
      } else if (group == "Subcommands:") {
        read_help(std::string(trim(path + " " + words(line).front())));
      } else if (group == "Options:") {
        const std::size_t gap = line.find("  ", 2);
        const Words heading = words(line.substr(0, gap));
        const std::string meaning =
            replace_all(join(words(line.substr(gap)), " "), "; may be repeated", "");
        found.options[std::string(split(heading.front(), ',').back())] = {
            heading.size() > 1 ? heading[1] : "", meaning.substr(0, meaning.find(" ("))};
      }
    }
    subcommands.push_back(found);
  }
};

TEST_F(Conventions, AnOptionMeansTheSameEverywhere) {
  // Each subcommand has its own thing to list, and its own way to name a program.
  const std::set<std::string> exempt = {"--list", "--program"};
  std::map<std::string, Option> first;
  for (const auto& [path, options] : subcommands)
    for (const auto& [name, option] : options) {
      const Option& model = first.emplace(name, option).first->second;
      if (exempt.contains(name))
        continue;
      EXPECT_EQ(option.value_name + ": " + option.help, model.value_name + ": " + model.help)
          << path << " " << name;
    }

  const std::string page = read_file(source_folder() / "docs/commands.md");
  unsigned listed = 0;
  for (const std::string_view row : split(page, '\n'))
    for (const std::string_view code : split(row.substr(0, row.find(" | ")), '`'))
      if (row.starts_with("| `-") && code.starts_with("--") && ++listed) {
        const std::string name = words(code).front();
        EXPECT_EQ(replace_all(code, "\\", ""), trim(name + " " + first.at(name).value_name));
      }
  EXPECT_GT(listed, 10U);
}

TEST_F(Conventions, AWrongLineIsRefusedWithARemedy) {
  ASSERT_GT(subcommands.size(), 30U);
  for (const auto& [path, options] : subcommands) {
    EXPECT_THAT(shell(path + " --no-such-option"), is_refused()) << path;
    EXPECT_THAT(shell(path + " --help >/dev/full"), is_refused()) << path;
    for (const auto& [name, option] : options)
      if (!option.value_name.empty()) {
        EXPECT_THAT(shell(join({path, name}, " ")).errors,
                    HasSubstr(in_quotes(name) + " needs a value"));
      }
  }
  for (const auto& [line, message] : std::map<std::string, std::string>{
           {"tset", "did you mean `test`?"},
           {"test --jsn", "did you mean `--json`?"},
           {"sdk", "needs a subcommand\n  hint: choose from `install`"},
           {"new", "needs `NAME`"},
           {"compile saxpy.cl --emit spirv", "needs `--output FILE`"},
           {"compile saxpy.cl --emit spir -o out", "did you mean `spirv`?"},
           {"sanitize --", "needs `FILE | -- PROGRAM ARG...`"},
           {"devices --env host --env reference", "takes only one `--env`"},
           {"build --debug --release", "`--debug` does not go with `--release`"},
           {"test -j 1.5", "whole number"},
           {"test --timeout nan", "number above 0"},
           {"test --junit --json", "`--junit` needs a value"}}) {
    const RunResult result = shell(line);
    EXPECT_THAT(result, is_refused()) << line;
    EXPECT_THAT(result.errors, HasSubstr(message));
  }
  EXPECT_EQ(shell("help sdk list").output, shell("sdk list --help").output);
}

TEST_F(Conventions, AnUnknownOrEmptyNameGetsOneMessage) {
  // These first need a project that builds, or that has something to pull.
  const std::set<std::string> skipped = {"run  --device ", "ide vscode --device ",
                                         "pull  --target "};
  for (const char* option : {"--env", "--target", "--device", "--profile", "--checks", "--jobs"})
    for (const char* value : {"-nonesuch", "''"}) {
      std::set<std::string> messages;
      for (const std::string& line : lines_with(option)) {
        if (skipped.contains(line))
          continue;
        const RunResult result = shell(line + value);
        EXPECT_THAT(result, is_refused()) << line;
        messages.emplace(split(result.errors, '\n').front());
      }
      EXPECT_THAT(messages, testing::SizeIs(1));
    }
}

TEST_F(Conventions, AMissingFileGetsOneMessage) {
  for (const std::string line : {"check", "compile --emit spirv -o out", "test", "sanitize",
                                 "debug", "report --html out.html", "compare run.json"}) {
    const RunResult result = shell(line + " gone.cl");
    EXPECT_THAT(result, is_refused()) << line;
    EXPECT_EQ(result.errors, "error: cannot read `gone.cl`\n  cause: No such file or directory\n");
  }
  fs::create_directory(folder() / "kernels");
  EXPECT_THAT(shell("sanitize kernels/").errors, HasSubstr("is a folder"));
  variables["XDG_DATA_HOME"] = folder() / "saxpy.cl";
  EXPECT_THAT(shell("sdk gc"), is_refused());
}

TEST_F(Conventions, AReportNeverReplacesAnotherFile) {
  for (const char* option : {"--junit", "--html", "--sarif", "--report"})
    for (const std::string& line : lines_with(option)) {
      for (const char* file : {"saxpy.cl", "saxpy.cl/report", ".", "-"})
        EXPECT_THAT(shell(line + file), is_refused()) << line << file;
      ASSERT_EQ(read_file(folder() / "saxpy.cl"), kernel) << line;
    }
  EXPECT_THAT(shell("check saxpy.cl --sarif new/found"), Exits(0));
  EXPECT_THAT(run({"jq", "-e", ".version == \"2.1.0\"", "new/found"}), Exits(0));
}

TEST_F(Conventions, ChecksAreNeverLeftToADeviceThatIgnoresThem) {
  EXPECT_EQ(run_tests(*this, {"saxpy.cl", "--checks", "races"}).results.at(0).device,
            "clforge built-in device");
  EXPECT_THAT(shell("test saxpy.cl --checks races --device pocl"), is_refused());
}

TEST_F(Conventions, JsonStandsAloneOnStandardOutput) {
  Words lines = lines_with("--json");
  std::erase_if(lines, [](const std::string& line) { return line.starts_with("doctor"); });
  for (std::string& line : lines)
    line += line.starts_with("test") ? "--device builtin" : "";
  lines.emplace_back("sanitize --json -- echo words");
  for (const std::string& line : lines) {
    const RunResult result = shell(line);
    EXPECT_EQ(clforge::run({{"jq", "type"}}, {.input = result.output}).output, "\"object\"\n")
        << line << result;
  }
}

TEST_F(Conventions, ClosedStreamsAreNotTakenForOtherFiles) {
  EXPECT_THAT(shell("devices --device builtin <&- 2>&-"), Exits(0));
  EXPECT_THAT(shell("sdk gc >&-"), is_refused());

  Pipe output;
  output.read_end.close();
  Process process(command({build_folder() / "bin/clforge", "devices", "--device", "builtin"}),
                  {.output = output.write_end.get()});
  process.wait_until(Clock::time_point::max());
  EXPECT_EQ(process.finish().text(), "exit status 2");
}

} // namespace
} // namespace clforge::test
