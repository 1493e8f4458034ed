// `clforge report` and `clforge compare`. scripts/test-report tries the page in a browser.

#include "base/text.hpp"
#include "harness/drivers.hpp"

namespace clforge::test {
namespace {

using testing::ContainsRegex;

class SavedRuns : public testing::Test {
protected:
  // Each result is "NAME STATUS [DEVICE [ENVIRONMENT]]".
  void save(const std::string& file, const std::vector<std::string>& results) const {
    std::vector<std::string> objects;
    for (const std::string& result : results) {
      std::vector<std::string> fields = words(result);
      fields.resize(4);
      objects.push_back(R"({"name": ")" + fields[0] + R"(", "status": ")" + fields[1] +
                        R"(", "device": ")" + fields[2] + R"(", "environment": ")" +
                        (fields[3].empty() ? "host" : fields[3]) + "\"}");
    }
    box.write(file, R"({"format": 1, "results": [)" + join(objects, ",\n") + "]}");
  }

  RunResult compare(const std::vector<std::string>& before, const std::vector<std::string>& after,
                    std::vector<std::string> options = {}) const {
    save("a.json", before);
    save("b.json", after);
    options.insert(options.begin(), {"compare", "a.json", "b.json"});
    return box.clforge(options);
  }

  std::string query(const std::string& json, const std::string& filter) const {
    return run(box.command({"jq", "-j", filter}), {.input = json}).output;
  }

  // As a browser finds it: up to the first end tag.
  std::string run_in_page(const std::string& file) const {
    const std::string page = read_file(box.folder() / file);
    const std::size_t start = page.find('>', page.find("<script id=\"run\"")) + 1;
    return page.substr(start, page.find('<', start) - start);
  }

  DriverSandbox box;
};

TEST_F(SavedRuns, ThePageHoldsAnyTextAndIsTheSameFromASavedRun) {
  const std::string name = "</script><!-- <b>&amp; @SCRIPT@ é";
  box.write("a.cl", "/*! [config]\n[test]\nname: " + name +
                        "\nglobal_size: 2\narg_out: 0 buffer int[1] 1\n!*/\n"
                        "kernel void k(global int* out) { out[get_global_id(0)] = 1; }");
  const RunResult ran =
      box.clforge({"test", "--device", "builtin", "--json", "--html", "o/1.html"});
  ASSERT_THAT(ran, Exits(1));
  EXPECT_EQ(query(run_in_page("o/1.html"), ".results[0].name"), "a.cl::" + name);
  EXPECT_THAT(query(run_in_page("o/1.html"), ".results[0].message"),
              AllOf(HasSubstr("[out-of-bounds]"), HasSubstr("7 | kernel void k(")));
  EXPECT_EQ(query(ran.output, R"jq(.results[0].findings[] | "\(.kind) \(.file):\(.line)")jq"),
            "out-of-bounds a.cl:7");

  box.write("run.json", "\xEF\xBB\xBF" + replace_all(ran.output, "\n", "\r\n"));
  ASSERT_THAT(box.clforge({"report", "run.json", "--html", "2.html"}), Exits(0));
  EXPECT_EQ(read_file(box.folder() / "2.html"), read_file(box.folder() / "o/1.html"));
}

TEST_F(SavedRuns, AReportJoinsRunsAndNeverOverwritesOne) {
  save("a.json", {"one pass A"});
  save("b.json", {"two crash B"});
  EXPECT_THAT(box.clforge({"report", "a.json", "--html", "b.json"}), Exits(2));
  EXPECT_THAT(box.clforge({"report", "a.json"}), Exits(2));
  ASSERT_THAT(box.clforge({"report", "a.json", "b.json", "--html", "r.html", "--junit", "r.xml"}),
              Exits(0));
  EXPECT_EQ(query(run_in_page("r.html"), ".results[] | .device, .status"), "ApassBcrash");
  EXPECT_THAT(read_file(box.folder() / "r.xml"), HasSubstr(R"(tests="2" failures="0" errors="1")"));
}

TEST_F(SavedRuns, WhatIsNoRunIsRefusedWithItsCause) {
  for (const auto& [content, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "it is empty"},
           {R"({"results": [)", "unexpected end"},
           {"[1]", "no list of `results`"},
           {R"({"findings": []})", "no list of `results`"},
           {R"({"format": 2, "results": []})", "format 2"},
           {R"({"results": [{"status": "pass"}]})", "'name' not found"},
           {R"({"results": [{"status": "good"}]})", "`good` is no status"},
           {R"(["\"]", )" + std::string(64, '['), "deeper than 64"}}) {
    box.write("bad.json", content);
    const RunResult result = box.clforge({"report", "bad.json", "--html", "r.html"});
    EXPECT_THAT(result, Exits(2));
    EXPECT_THAT(result.errors, AllOf(HasSubstr("`bad.json`"), HasSubstr(cause)));
  }
}

TEST_F(SavedRuns, EachPairOfStatusesHasItsKindOfChange) {
  const std::vector<std::string> statuses = {"pass", "xfail", "fail", "crash", "skip", "absent"};
  const std::vector<std::string> table = {"- broken broken broken lost lost",
                                          "fixed - other other other other",
                                          "fixed other - other other other",
                                          "fixed other other - other other",
                                          "other other new-failure new-failure - other",
                                          "other other new-failure new-failure other -"};
  std::vector<std::string> before;
  std::vector<std::string> after;
  std::string expected;
  for (std::size_t from = 0; from < statuses.size(); ++from)
    for (std::size_t to = 0; to < statuses.size(); ++to) {
      const std::string name = std::to_string(from) + std::to_string(to) + " ";
      if (statuses[from] != "absent")
        before.push_back(name + statuses[from]);
      if (statuses[to] != "absent")
        after.push_back(name + statuses[to]);
      if (from != to)
        expected += name + words(table[from])[to] + "\n";
    }
  const RunResult result = compare(before, after, {"--json"});
  EXPECT_THAT(result, Exits(1));
  EXPECT_EQ(query(result.output, R"(.columns[].changes[] | .name, " ", .change, "\n")"), expected);
  EXPECT_EQ(query(result.output, ".regressions"), "9");
}

TEST_F(SavedRuns, OnlyRegressionsFail) {
  EXPECT_THAT(compare({"t fail", "u fail"}, {"t pass", "u fail", "v pass"}), Exits(0));
  EXPECT_THAT(compare({"t pass", "u pass"}, {"t pass"}), Exits(1));
  EXPECT_THAT(compare({"t pass", "u pass"}, {"t pass"}, {"--ignore-lost"}), Exits(0));
  EXPECT_THAT(compare({"t pass", "t pass"}, {"t fail", "t pass"}), Exits(1));
  EXPECT_THAT(compare({"t pass A", "t pass B"}, {"t pass A"}), Exits(1));
  EXPECT_THAT(compare({"t pass"}, {"u pass"}, {"--ignore-lost"}), Exits(2));
  EXPECT_THAT(compare({"t fail"}, {}), Exits(2));
}

TEST_F(SavedRuns, DevicesArePairedWhereThatIsNoGuess) {
  const auto pairs = [&](const RunResult& result) {
    return query(result.output, R"(.columns[] | .before, ">", .after, ";")");
  };
  EXPECT_EQ(pairs(compare({"t pass A", "t pass B", "h pass"}, {"t pass C", "t pass A", "h pass"},
                          {"--json"})),
            "host on A>host on A;host>host;host on B>host on C;");
  EXPECT_EQ(pairs(compare({"t pass A x", "t pass B x"}, {"t pass B y", "t pass A y"}, {"--json"})),
            "x on A>y on A;x on B>y on B;");
  EXPECT_EQ(pairs(compare({"t pass A x"}, {"t pass B y"}, {"--json"})), "x on A>y on B;");

  const std::vector<std::string> two = {"t pass GPU", "t fail GPU2"};
  EXPECT_THAT(compare(two, {"t fail C"}).errors, HasSubstr("choose with `--before TEXT`"));
  EXPECT_THAT(compare(two, {"t fail C"}, {"--before", "GPU"}), Exits(1));
  EXPECT_THAT(compare(two, {"t fail C"}, {"--before", "u2"}), Exits(0));
  EXPECT_THAT(compare(two, two, {"--after", "Z"}).errors, HasSubstr("it has `host on GPU`, "));
  EXPECT_THAT(box.clforge({"compare", "a.json"}), Exits(2));
  EXPECT_THAT(box.clforge({"compare", "a.json", "--before", "gp", "--after", "u2"}), Exits(2));
}

TEST_F(SavedRuns, TwoRealDriversOfOneRunAreCompared) {
  box.unregister_driver("pocl");
  box.register_driver("second", oclgrind_library());
  box.write("b.cl", "/*! [config]\n[test]\nglobal_size: 2\narg_out: 0 buffer int[1] 1\n!*/\n"
                    "kernel void k(global int* out) { *out = get_global_id(0); }");
  box.write("run.json",
            box.clforge({"test", "--json", "--device", "builtin", "--device", "second"}).output);
  const RunResult result =
      box.clforge({"compare", "run.json", "--before", "second", "--after", "builtin"});
  EXPECT_THAT(result, Exits(1));
  EXPECT_THAT(result.output, ContainsRegex("pass -> fail +b.cl::test 1\n.*data-race"));
}

} // namespace
} // namespace clforge::test
