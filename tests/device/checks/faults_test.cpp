// Each kernel of kernels/ must give just the findings that its comments expect.

#include "base/text.hpp"
#include "harness/sandbox.hpp"
#include "support/finding.hpp"

#include <nlohmann/json.hpp>

#include <set>

namespace clforge::test {
namespace {

using Sites = std::multiset<std::pair<unsigned, std::string>>;

fs::path kernel_file(const std::string& name) {
  return source_folder() / "tests/device/checks/kernels" / (name + ".cl");
}

struct Trial {
  std::string file;
  std::string tier = "quick";
  std::size_t work_items = 256;
  std::string options = {};
  std::string checks = "all";
  std::string kernel = {};
};

std::vector<Finding> findings_of(const Trial& run) {
  Sandbox box;
  box.variables["CLFORGE_DEVICE_TIER"] = run.tier;
  std::vector<std::string> arguments = {"sanitize",
                                        "--checks",
                                        run.checks,
                                        "--report",
                                        "report.json",
                                        "--",
                                        build_folder() / "test-bin/checks_launcher",
                                        kernel_file(run.file),
                                        std::to_string(run.work_items),
                                        run.options};
  if (!run.kernel.empty())
    arguments.push_back(run.kernel);
  const RunResult result = box.clforge(arguments);
  const auto findings = nlohmann::json::parse(read_file(box.folder() / "report.json"))
                            .at("findings")
                            .get<std::vector<Finding>>();
  EXPECT_THAT(result, Exits(findings.empty() ? 0 : 1));
  return findings;
}

Sites expected_in(const std::string& file) {
  Sites sites;
  unsigned number = 0;
  const std::string text = read_file(kernel_file(file));
  for (const std::string_view line : split(text, '\n'))
    if (++number; contains(line, "// expect: "))
      sites.emplace(number, line.substr(line.rfind(' ') + 1));
  return sites;
}

// Either side of a race may have the comment.
Sites sites_of(const std::vector<Finding>& findings, const Sites& expected = {}) {
  Sites sites;
  for (const Finding& finding : findings) {
    const bool is_at_other =
        finding.kind == "data-race" && !expected.contains({finding.location.line, finding.kind});
    sites.emplace(is_at_other ? finding.related.at(0).location.line : finding.location.line,
                  finding.kind);
  }
  return sites;
}

class Faults : public testing::TestWithParam<std::tuple<const char*, const char*>> {
protected:
  Trial run() const { return {std::get<0>(GetParam()), std::get<1>(GetParam())}; }
};

TEST_P(Faults, AreFoundAtTheirLines) {
  const Sites expected = expected_in(run().file);
  ASSERT_GT(expected.size(), 10);
  EXPECT_EQ(sites_of(findings_of(run()), expected), expected);
}

TEST_P(Faults, AreGoneFromTheCorrectedTwins) {
  Trial corrected = run();
  corrected.options = "-DCORRECT";
  corrected.work_items = 1 << 13;
  EXPECT_EQ(findings_text(findings_of(corrected)), "");
}

constexpr std::array files = {"bounds", "races", "barriers", "uninitialized"};

INSTANTIATE_TEST_SUITE_P(
    Each, Faults, testing::Combine(testing::ValuesIn(files), testing::Values("quick", "optimised")),
    [](const auto& info) {
      return std::string(std::get<0>(info.param)) + "_" + std::get<1>(info.param);
    });

// These launches change tier on the way, and run on all cores.
class LateFaults : public testing::TestWithParam<const char*> {};

TEST_P(LateFaults, AreFoundInOneWorkItemOfTwoMillion) {
  const Sites expected = expected_in(GetParam());
  EXPECT_EQ(sites_of(findings_of({GetParam(), "", 1 << 21}), expected), expected);
}

INSTANTIATE_TEST_SUITE_P(Each, LateFaults, testing::ValuesIn(files),
                         [](const auto& info) { return std::string(info.param); });

TEST(Checks, AreSilentOnCorrectKernelsThatLookFaulty) {
  for (const char* tier : {"quick", "optimised"})
    for (const char* checks : {"all", "bounds"})
      EXPECT_EQ(findings_text(findings_of({"correct", tier, 1 << 14, "", checks})), "");
}

TEST(Checks, OfBoundsAloneFindTheSameAndNoMore) {
  Sites expected = expected_in("bounds");
  std::erase_if(expected, [](const auto& site) { return site.second == "division-by-zero"; });
  // Without the check of unset values, nothing follows the zero that a faulty read gives.
  expected.emplace(expected.rbegin()->first + 1, "out-of-bounds");
  for (const char* tier : {"quick", "optimised"})
    EXPECT_EQ(sites_of(findings_of({"bounds", tier, 256, "", "bounds"})), expected);
  EXPECT_THAT(findings_of({.file = "races", .checks = "bounds"}), IsEmpty());
}

TEST(Checks, ReportWritesOfOneValueOnlyIfAsked) {
  const auto findings =
      findings_of({.file = "correct", .checks = "same-value", .kernel = "writes_one_value"});
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0].kind, "same-value-race");
  EXPECT_EQ(findings[0].count, 255);
}

TEST(Checks, NameBothSidesOfARaceWithTheirCalls) {
  const auto findings = findings_of({.file = "races", .kernel = "generic_helper"});
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0].message,
            "work-item (229,0,0) writes local `scratch[2]` while it may be written");
  EXPECT_THAT(findings_text(findings),
              AllOf(HasSubstr("in `put` at "), HasSubstr("in `generic_helper` at "),
                    HasSubstr("written here by work-item (194,0,0) of the same work-group"),
                    HasSubstr("`scratch` is argument 0 and holds 64 ints"),
                    HasSubstr("  *where = value;")));
}

TEST(Checks, NameTheFirstReadAndTheDeclarationOfAnUnsetValue) {
  const auto findings = findings_of({.file = "uninitialized", .kernel = "variable_to_output"});
  ASSERT_EQ(findings.size(), 1);
  ASSERT_EQ(findings[0].related.size(), 2);
  EXPECT_THAT(findings[0].related[0].location.source_line, HasSubstr("sum += sqrt"));
  EXPECT_THAT(findings[0].related[1].location.source_line, HasSubstr("float sum;"));
}

TEST(Checks, SayTheSameOnEachRunOfARacyLaunch) {
  const Trial racy = {"special", "", 1 << 18, "", "all", "races_everywhere"};
  const std::string first = findings_text(findings_of(racy));
  EXPECT_THAT(first, HasSubstr("[data-race]"));
  for (int i = 0; i < 3; ++i)
    EXPECT_EQ(findings_text(findings_of(racy)), first);
}

TEST(Checks, StopALoopThatRunsOffItsBuffer) {
  const auto findings = findings_of({.file = "special", .kernel = "searches_for_ever"});
  EXPECT_THAT(sites_of(findings),
              ElementsAre(testing::Pair(15, "launch-stopped"), testing::Pair(15, "out-of-bounds")));
}

TEST(Checks, SurviveAPointerThatOutlivesItsVariable) {
  EXPECT_THAT(findings_of({.file = "special", .checks = "bounds", .kernel = "dangles"}), IsEmpty());
}

TEST(Checks, FindAFaultBehindMoreChainsOfCallsThanTheyCanTellApart) {
  const auto findings = findings_of({.file = "special", .work_items = 64, .kernel = "fans_out"});
  ASSERT_EQ(findings.size(), 1);
  EXPECT_THAT(findings[0].location.source_line, HasSubstr("return data[COUNT];"));
}

} // namespace
} // namespace clforge::test
