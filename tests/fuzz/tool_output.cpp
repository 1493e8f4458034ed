// What other programs write: build logs, depfiles, and the lists and results of piglit and the CTS.

#include "program/log_lines.hpp"
#include "target.hpp"
#include "testing/format/build_expectation.hpp"
#include "testing/host/depfile.hpp"
#include "testing/suites/cts_formats.hpp"
#include "testing/suites/piglit_output.hpp"

#include <algorithm>

namespace clforge::fuzz {
namespace {

using namespace runner;

// A form feed parts the log from the text that was built.
bool check_log(const std::string& input) {
  const std::string log(split(input, '\f').front());
  const std::string restored = restore_lines(log, split(input, '\f').back());
  require(split(restored, '\n').size() == split(log, '\n').size(), "a log keeps its lines");
  require(restore_lines(log, "") == log, "a log is left alone where there are no marks");
  const Outcome outcome =
      BuildExpectation{true, {"undeclared"}}.judge_failure(log, [] { return std::nullopt; });
  require(outcome.status == Status::fail || contains(log, "undeclared"), "no error is made up");
  return restored != log;
}

Seeds log_seeds() {
  return {"<kernel>:4:2: error: undeclared x\n  4 | x\n    ^~\ninput.cl:2: note\na.o:(.text): "
          "undefined reference\f#line 1 \"a \\\"b.cl\"\nint y;\n#line 9\nx\n"};
}

// Each line is a file's name, which is written as compilers write it.
bool check_depfile(const std::string& input) {
  files_in_depfile(input);
  std::vector<fs::path> files = {"a.o:"};
  std::string rule = "a.o:";
  for (const std::string_view name : split(input, '\n')) {
    // Compilers disagree on these.
    if (name.empty() || name.find_first_of("\\\t\v\f\r") != name.npos)
      return false;
    files.emplace_back(name);
    rule +=
        " \\\n " + replace_all(replace_all(replace_all(name, " ", "\\ "), "#", "\\#"), "$", "$$");
  }
  require(files_in_depfile(rule + "\n") == files, "each name comes back");
  return true;
}

Seeds depfile_seeds() {
  return {"/usr/include/CL/cl.h\nmy café/#1/$$x.h", "\x01.h"};
}

bool check_results(const std::string& input) {
  const bool piglit_passes = judge_piglit({.output = input}).status == Status::pass;
  const bool cts_passes = cts::judge({}, scratch_file("r.json", input), "").status == Status::pass;
  require(!(piglit_passes || cts_passes) || contains(input, "pass") || contains(input, "\\u"),
          "only a program that says so passes");
  require(judge_piglit({.status = {1}, .output = input}).status == Status::fail,
          "a program that ends badly fails");
  const std::vector<std::string> listed = cts::listed_sub_tests(input);
  require(cts::plan_row({"all"}, listed).sub_tests == listed, "`all` means each sub-test");
  return piglit_passes || cts_passes || !listed.empty();
}

Seeds result_seeds() {
  return {"log\nPIGLIT: {\"subtest\": {\"a\" : \"skip\"}}\nPIGLIT: {\"result\": \"pass\" }\n",
          R"({"cmd": "basic", "results": {"a": "pass", "b": "skip"}})",
          "Usage: basic\nTest names:\n\tint_math\n\tif\n"};
}

bool check_list(const std::string& input) {
  const auto rows = unless_refused([&] { return cts::parse_list(input, "list.csv"); });
  std::set<std::string> titles;
  for (const cts::Row& row : rows.value_or(std::vector<cts::Row>()))
    require(!row.program.empty() && titles.insert(row.title).second,
            "each row has a program and a title of its own");
  return rows.has_value();
}

Seeds list_seeds() {
  return {"# Basic\nA,basic/test\nA,\"b/test -w\",,\nCL_DEVICE_TYPE_GPU, A #3, c all\n",
          "A,a\nA,a\nA #2,a\nA,a"};
}

const bool added = add_target("build-log", {check_log, log_seeds}) &&
                   add_target("depfile", {check_depfile, depfile_seeds}) &&
                   add_target("suite-results", {check_results, result_seeds}) &&
                   add_target("cts-list", {check_list, list_seeds});

} // namespace
} // namespace clforge::fuzz
