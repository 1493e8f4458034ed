#include "base/text.hpp"
#include "suites/project.hpp"
#include "testing/suites/cts_formats.hpp"

#include <rapidcheck.h>

namespace clforge::test {
namespace {

namespace cts = runner::cts;
using runner::Status;
using testing::StartsWith;

class Cts : public testing::Test {
protected:
  Cts() {
    fs::create_directory(project.folder() / "basic");
    fs::copy(source_folder() / "tests/suites/cts_program", project.folder() / "basic/test_basic");
  }

  Report run_list(const std::string& list, std::vector<std::string> more = {}) {
    project.write("list.csv", list);
    project.write("basic/starts", "");
    more.insert(more.end(), {"--suite", "cts", "--cts-list", "list.csv", "-j", "1"});
    return project.test(more);
  }
  std::string starts() const { return read_file(project.folder() / "basic/starts"); }

  Project project;
};

TEST_F(Cts, IsolatesEachSubTest) {
  const Report report = run_list("# Basics\n\nBasic,basic/test_basic\nGone,gone/test_gone\n");
  EXPECT_THAT(report, Exits(1));
  EXPECT_THAT(report.with("pass"), ElementsAre("cts/Basic::good_a", "cts/Basic::good_b"));
  EXPECT_THAT(report.with("fail"), ElementsAre("cts/Basic::bad", "cts/Basic::silent", "cts/Gone"));
  EXPECT_THAT(report.with("skip"), ElementsAre("cts/Basic::optional"));
  EXPECT_THAT(report.with("crash"), ElementsAre("cts/Basic::crashes"));
}

TEST_F(Cts, FollowsARowsSelectionOptionsAndDeviceType) {
  const Report report = run_list("\xEF\xBB\xBF"
                                 "CL_DEVICE_TYPE_CPU, Some, basic/test_basic -w good*\r\n"
                                 "CL_DEVICE_TYPE_GPU, Other, basic/test_basic bad\r\n");
  EXPECT_THAT(report, Exits(0));
  EXPECT_EQ(starts(), "good_a -w on cpu 0 0\ngood_b -w on cpu 0 0\n");
  EXPECT_EQ(report.of("cts/Other::bad"), "skip: the list asks it only of gpu devices");
}

TEST_F(Cts, ResumesOnlyWhenAskedAndOnlyForTheSameProgram) {
  const std::string list = "Basic,basic/test_basic good_a bad crashes\n";
  run_list(list, {"--filter", "bad", "--filter", "crashes"});
  const Report resumed = run_list(list, {"--resume"});
  EXPECT_EQ(starts(), "good_a on cpu 0 0\ncrashes on cpu 0 0\n");
  EXPECT_THAT(resumed.of("cts/Basic::bad"), StartsWith("fail: resumed: the verdict of 2"));

  const std::string all = "good_a on cpu 0 0\nbad on cpu 0 0\ncrashes on cpu 0 0\n";
  run_list(list);
  EXPECT_EQ(starts(), all);
  fs::last_write_time(project.folder() / "basic/test_basic",
                      fs::file_time_type::clock::now() + std::chrono::hours(1));
  run_list(list, {"--resume"});
  EXPECT_EQ(starts(), all);
}

TEST_F(Cts, SaysHowToGetIt) {
  const Report report = project.test({"--suite", "cts"});
  EXPECT_THAT(report, Exits(2));
  EXPECT_THAT(report.errors, HasSubstr("clforge sdk install opencl-cts"));
}

TEST(CtsFormats, AListsErrorNamesItsLine) {
  EXPECT_THAT(error_of([] { cts::parse_list("A,a/a\nB;b/b\n", "list.csv"); }),
              StartsWith("list.csv:2: `B;b/b` is no row"));
}

TEST(CtsFormats, AProgramThatDescribesItsNamesRunsWhole) {
  const auto listed = cts::listed_sub_tests("Test names:\n\tdest<_sat>_source\n");
  const cts::Plan plan = cts::plan_row({"-w"}, listed);
  EXPECT_THAT(plan.sub_tests, IsEmpty());
  EXPECT_THAT(plan.options, ElementsAre("-w"));
}

TEST(CtsFormats, AnySignOfFailureFails) {
  const Sandbox box;
  const auto status = [&](const std::string& json, int code, const std::string& output) {
    return cts::judge({.status = {code}, .output = output}, box.write("results.json", json), "")
        .status;
  };
  const std::string good = R"({"results": {"a": "pass", "b": "skip"}})";
  EXPECT_EQ(status(good, 0, "PASSED"), Status::pass);
  EXPECT_EQ(status(good, 1, "PASSED"), Status::fail);
  EXPECT_EQ(status(good, 0, "FAILED 1 of 9 sub-tests."), Status::fail);
  EXPECT_EQ(status(R"({"results": {"a": "pass", "b": "fail"}})", 0, ""), Status::fail);
  EXPECT_EQ(status(R"({"results": {}})", 0, ""), Status::fail);
  for (std::size_t length = 0; length < good.size(); ++length)
    EXPECT_EQ(status(good.substr(0, length), 0, ""), Status::fail);
}

TEST(CtsFormats, AnyTextGivesRowsWithDistinctTitlesOrAnError) {
  const std::vector<std::string> pieces = {
      "A,a\n", "A", ",", "\n", " ", "#", "\"", "a/b -w", "CL_DEVICE_TYPE_GPU,"};
  EXPECT_TRUE(rc::check([&] {
    const auto text = *rc::gen::scale(
        0.1, rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces)));
    std::vector<cts::Row> rows;
    try {
      rows = cts::parse_list(join(text, ""), "list.csv");
    } catch (const Error& error) {
      RC_ASSERT(error.message().starts_with("list.csv:"));
    }
    std::set<std::string> titles;
    for (const cts::Row& row : rows)
      RC_ASSERT(!row.program.empty() && titles.insert(row.title).second);
  }));
}

} // namespace
} // namespace clforge::test
