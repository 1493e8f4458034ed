#include "compiler/findings.hpp"
#include "compiler/job.hpp"

#include <nlohmann/json.hpp>
#include <rapidcheck.h>

namespace clforge::test {
namespace {

using nlohmann::json;

Finding full_finding() {
  const Location place = {"my dir/é.cl", 7, 11, 11, 15, "\té = a + tile[0];"};
  return {.kind = "data-race",
          .message = "two writes",
          .location = place,
          .rule = "local",
          .cause = "no barrier",
          .hint = "add one\nor two",
          .related = {{{"b.h", 2}, "the other write"}},
          .stack = {{"helper", {"b.h", 3, 4}}},
          .fixes = {{place, "copy"}},
          .profiles = {"full", "nvidia"},
          .count = 64};
}

TEST(Finding, AsText) {
  EXPECT_EQ(finding_text(full_finding()), "my dir/é.cl:7:11: error: two writes [data-race: local]\n"
                                          "    7 | \té = a + tile[0];\n"
                                          "      | \t        ^~~~\n"
                                          "  in `helper` at b.h:3:4\n"
                                          "b.h:2: note: the other write\n"
                                          "  profiles: full, nvidia\n"
                                          "  seen: 64 times\n"
                                          "  cause: no barrier\n"
                                          "  fix: replace `tile` with `copy` at 7:11\n"
                                          "  hint: add one\n"
                                          "  hint: or two\n");
  EXPECT_EQ(finding_text({"no-driver", Severity::warning, "a\x1B[2J"}),
            "warning: a?[2J [no-driver]\n");
}

TEST(Finding, AsJsonHasTheFixedKeysAndReadsBack) {
  EXPECT_EQ(findings_json({{"warning", Severity::note, "m"}}), json::parse(R"({"findings": [{
    "kind": "warning", "severity": "note", "message": "m", "file": "", "line": 0, "column": 0,
    "related": []}]})"));
  EXPECT_EQ(finding_text(json(full_finding()).get<Finding>()), finding_text(full_finding()));
}

TEST(Finding, AsSarifCountsCharactersAndEscapesPaths) {
  const json result = findings_sarif({full_finding()}, "1.0")["runs"][0]["results"][0];
  EXPECT_EQ(result["ruleId"], "data-race/local");
  EXPECT_EQ(result["locations"][0]["physicalLocation"], json::parse(R"({
    "artifactLocation": {"uri": "my%20dir/%C3%A9.cl"},
    "region": {"startLine": 7, "startColumn": 10, "endColumn": 14}})"));
  EXPECT_EQ(result["stacks"][0]["frames"][0]["location"]["message"]["text"], "helper");
}

TEST(Finding, AnyExcerptStaysShort) {
  EXPECT_TRUE(rc::check([](const std::string& part, std::uint16_t column, std::uint16_t end) {
    Finding finding = {.location = {"f", 1, column % 900U, column % 900U, end % 900U}};
    for (int i = 0; i < 8; ++i)
      finding.location.source_line += part;
    RC_ASSERT(finding_text(finding).size() < 400U);
  }));
}

TEST(CompilerJobs, AStreamCutAnywhereGivesWholeFields) {
  EXPECT_TRUE(rc::check([](const std::vector<std::string>& fields, std::size_t cut) {
    std::string stream;
    for (const std::string& field : fields)
      compiler::append_field(stream, field);
    RC_ASSERT(compiler::fields_of(stream).size() == fields.size());
    stream.resize(cut % (stream.size() + 1));
    const auto read = compiler::fields_of(stream);
    RC_ASSERT(std::equal(read.begin(), read.end(), fields.begin()));
  }));
}

} // namespace
} // namespace clforge::test
