// The installed completion scripts in real, interactive shells, and the manual page in mandoc.

#include "base/text.hpp"
#include "harness/sandbox.hpp"

namespace clforge::test {
namespace {

class Installed : public Sandbox {
public:
  Installed() {
    EXPECT_THAT(
        run({"cmake", "--install", build_folder() / "src/cli/reference", "--prefix", home()}),
        Exits(0));
  }
  fs::path share() const { return home() / "share"; }
};

struct Shell {
  std::string name;
  std::string start;
  // Loads the script, and makes `clforge` a function that records its arguments.
  std::string setup;
};

const std::string recorder = R"(clforge() { printf '[%s]' "$@" >>~/typed; echo >>~/typed; })";

const std::vector<Shell> shells = {
    {"bash", "bash --norc -i", "source ~/share/bash-completion/completions/clforge; " + recorder},
    {"zsh", "zsh -f -i",
     "fpath+=(~/share/zsh/site-functions); autoload compinit; compinit -uD; " + recorder},
    {"zsh_sourced", "zsh -f -i",
     "autoload compinit; compinit -uD; source ~/share/zsh/site-functions/_clforge; " + recorder},
    {"fish", "fish --no-config -i",
     "source ~/share/fish/vendor_completions.d/clforge.fish; "
     "function clforge; printf '[%s]' $argv >>~/typed; echo >>~/typed; end"}};

// What is typed, and the words that the command then gets.
const std::vector<std::pair<std::string, std::string>> lines = {
    {"dev\t", "[devices]"},
    {"sdk ins\t--lo\t", "[sdk][install][--locked]"},
    {"sdk install pocl opencl-he\t", "[sdk][install][pocl][opencl-headers]"},
    {"compile --emit sp\t", "[compile][--emit][spirv]"},
    {"compile --emit=pt\t", "[compile][--emit=ptx]"},
    {"compile --emit=ptx blu\t", "[compile][--emit=ptx][blur é.cl]"},
    {"test --suite ru\t--device bui\t", "[test][--suite][runtime][--device][builtin]"},
    {"test --filter sdk --junit blu\t", "[test][--filter][sdk][--junit][blur é.cl]"},
    {"check --profile nvi\t", "[check][--profile][nvidia]"},
    {"check --profile pho\t", "[check][--profile][phone.json]"},
    {"check -I inc\t/x", "[check][-I][include/x]"},
    {"test --filter blu\t", "[test][--filter][blu]"},
    {"sdk exec -- sha224s\t", "[sdk][exec][--][sha224sum]"},
    {"sanitize -- ./mine blu\t", "[sanitize][--][./mine][blur é.cl]"}};

class Completion : public testing::TestWithParam<Shell> {};

TEST_P(Completion, FinishesWhatIsTyped) {
  Installed box;
  box.variables["HOME"] = box.home();
  box.variables["TERM"] = "xterm";
  box.variables["LC_ALL"] = "C.UTF-8";
  for (const char* file : {"blur é.cl", "phone.json", "include/a.h", "incline.cl"})
    box.write(file, "");

  std::string keys = GetParam().setup + "\n";
  std::string expected;
  for (const auto& [typed, words] : lines) {
    keys += "clforge " + typed + "\n";
    expected += words + "\n";
  }
  // `script` gives the shell a terminal.
  const RunResult result = run(box.command({"script", "-qc", GetParam().start, "/dev/null"}),
                               {.timeout = Seconds(120), .input = keys + "exit\n"});
  ASSERT_THAT(result, Exits(0));
  // Only some shells take back the slash that they add after a folder.
  EXPECT_EQ(replace_all(read_file(box.home() / "typed"), "//", "/"), expected);
  EXPECT_THAT(result.output, Not(HasSubstr("_clforge:")));
}

INSTANTIATE_TEST_SUITE_P(Shells, Completion, testing::ValuesIn(shells),
                         [](const auto& info) { return info.param.name; });

// Each option and subcommand in the help of `path` and of all below it must be in `page`.
void expect_in_page(const Sandbox& box, const std::vector<std::string>& path,
                    const std::string& page) {
  std::vector<std::string> arguments = path;
  arguments.emplace_back("--help");
  const std::string help = box.clforge(arguments).output;
  const std::size_t start = path.empty() ? 0 : page.find("\n   clforge " + join(path, " ") + "\n");
  ASSERT_NE(start, std::string::npos) << join(path, " ");
  const std::string section = page.substr(start, page.find("\n   clforge ", start + 1) - start);

  std::string_view group;
  for (const std::string_view line : split(help, '\n')) {
    if (!line.starts_with(' '))
      group = line;
    else if (line.starts_with("   ") || contains(line, "--help"))
      continue;
    else if (group == "Options:")
      EXPECT_THAT(section, HasSubstr(replace_all(words(line).front(), ",", ", ")));
    else if (group == "Subcommands:") {
      arguments.back() = words(line).front();
      expect_in_page(box, arguments, page);
    }
  }
}

TEST(Manual, IsWellFormedAndHasAllThatTheHelpHas) {
  const Installed box;
  const fs::path file = box.share() / "man/man1/clforge.1";
  // A date would make each day's build differ.
  const std::string remarks = box.run({"mandoc", "-Tlint", "-Wwarning", file}).output;
  for (const std::string_view remark : split(trim(remarks), '\n'))
    EXPECT_THAT(std::string(remark), HasSubstr("missing date"));

  std::string page; // Without the overstrikes that stand for bold.
  for (const char c : box.run({"mandoc", "-Tascii", file}).output)
    c == '\b' ? page.pop_back() : page.push_back(c);
  EXPECT_THAT(page, AllOf(HasSubstr("clforge sdk exec -- clinfo --list"), HasSubstr("-j, --jobs N"),
                          HasSubstr("EXIT STATUS")));
  expect_in_page(box, {}, page);
}

} // namespace
} // namespace clforge::test
