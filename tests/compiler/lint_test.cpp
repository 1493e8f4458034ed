// Each file in findings/ has `// expect: RULE` on the lines that must get a finding, with the kind
// for a finding without a rule, and `| TEXT` after it for words that the finding must hold. A line
// `// options: ...` gives arguments of `clforge check`.

#include "base/text.hpp"
#include "compiler/findings.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace clforge::test {

std::vector<Finding> check(const Sandbox& sandbox, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"check", "--json"});
  const RunResult result = sandbox.clforge(arguments);
  EXPECT_EQ(result.errors, "");
  auto findings = nlohmann::json::parse(result.output).at("findings").get<std::vector<Finding>>();
  EXPECT_THAT(result, Exits(count_of(findings, Severity::error) != 0));
  return findings;
}

std::vector<std::string> summary(const std::vector<Finding>& findings) {
  std::vector<std::string> lines;
  lines.reserve(findings.size());
  for (const Finding& finding : findings)
    lines.push_back(std::to_string(finding.location.line) + " " +
                    (finding.rule.empty() ? finding.kind : finding.rule));
  return lines;
}

namespace {

std::vector<std::string> case_names() {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(source_folder() / "tests/compiler/findings"))
    names.push_back(entry.path().filename());
  std::sort(names.begin(), names.end());
  return names;
}

class Annotated : public testing::TestWithParam<std::string> {};

TEST_P(Annotated, GivesWhatItsCommentsExpect) {
  const fs::path file = source_folder() / "tests/compiler/findings" / GetParam();
  const std::string text = read_text_file(file);
  std::vector<std::string> arguments = {file};
  std::vector<std::string> expected;
  std::map<unsigned, std::string> wording;
  unsigned number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (line.starts_with("// options:"))
      for (const std::string& word : words(line.substr(line.find(':') + 1)))
        arguments.push_back(word);
    if (const std::size_t at = line.find("// expect:"); at != std::string_view::npos) {
      const auto parts = split(line.substr(line.find(':', at) + 1), '|');
      expected.push_back(std::to_string(number) + " " + std::string(trim(parts[0])));
      wording[number] = parts.size() > 1 ? trim(parts[1]) : "";
    }
  }

  const std::vector<Finding> findings = check(Sandbox(), arguments);
  EXPECT_THAT(summary(findings), testing::UnorderedElementsAreArray(expected))
      << findings_text(findings);
  for (const Finding& finding : findings)
    EXPECT_THAT(finding.message + "\n" + finding.hint, HasSubstr(wording[finding.location.line]));
}

INSTANTIATE_TEST_SUITE_P(Findings, Annotated, testing::ValuesIn(case_names()),
                         [](const auto& info) {
                           return replace_all(fs::path(info.param).stem().native(), "-", "_");
                         });

TEST(Lints, AreWarningsOfKindPortabilityThatStrictFailsOn) {
  const Sandbox sandbox;
  sandbox.write("k.cl", "kernel void k(global int* o, int4 v) { *o = v[1]; }\n");
  const auto findings = check(sandbox, {"k.cl", "-Werror"});
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].kind, "portability");
  EXPECT_EQ(findings[0].severity, Severity::warning);
  EXPECT_THAT(sandbox.clforge({"check", "k.cl", "--strict"}), Exits(1));
  EXPECT_THAT(sandbox.clforge({"check", "k.cl", "--strict", "--allow", "vector-subscript"}),
              Exits(0));
  EXPECT_THAT(check(sandbox, {"k.cl", "-w"}), IsEmpty());
}

TEST(Lints, FindNoErrorInPiglitsKernels) {
  const Sandbox sandbox;
  std::vector<std::string> files;
  for (const fs::path& file : package_files("piglit", ".cl"))
    if (const std::string text = read_text_file(file);
        contains(file.native(), "program/execute") && !contains(text, "build_options") &&
        !contains(text, "clc_version_min: 20") && !contains(text, "__AMDGCN__"))
      files.push_back(file);
  ASSERT_GT(files.size(), 150U);
  const auto findings = check(sandbox, files);
  EXPECT_EQ(count_of(findings, Severity::error), 0U) << findings_text(findings);
}

} // namespace
} // namespace clforge::test
