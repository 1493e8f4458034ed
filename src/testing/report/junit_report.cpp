#include "testing/report/junit_report.hpp"

#include "base/text.hpp"
#include "support/json.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <map>
#include <sstream>

namespace clforge::runner {
namespace {

// XML cannot hold most control characters, or U+FFFE and U+FFFF, even escaped.
std::string xml_text(std::string_view bytes) {
  std::string text =
      replace_all(replace_all(as_utf8(bytes), "\xEF\xBF\xBE", "?"), "\xEF\xBF\xBF", "?");
  for (char& c : text)
    if (static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t')
      c = '?';
  return text;
}

void set(pugi::xml_node node, const char* name, std::string_view value) {
  node.append_attribute(name) = xml_text(value).c_str();
}

void set_counts(pugi::xml_node node, const Tally& tally, double seconds) {
  set(node, "tests", std::to_string(tally.total()));
  set(node, "failures", std::to_string(tally.of(Status::fail)));
  set(node, "errors", std::to_string(tally.of(Status::crash) + tally.of(Status::timeout)));
  set(node, "skipped", std::to_string(tally.of(Status::skip) + tally.of(Status::xfail)));
  set(node, "time", fmt::format("{:.3f}", seconds));
}

void add_case(pugi::xml_node suite, const Result& result) {
  pugi::xml_node test = suite.append_child("testcase");
  set(test, "name", result.name);
  // CI systems tell tests apart by class and name, so the class must differ between devices.
  set(test, "classname", suite.attribute("name").value());
  set(test, "file", result.file);
  set(test, "time", fmt::format("{:.3f}", result.seconds));
  if (result.status != Status::pass) {
    pugi::xml_node detail = test.append_child(result.status == Status::fail ? "failure"
                                              : is_failure(result.status)   ? "error"
                                                                            : "skipped");
    set(detail, "message", split(result.message, '\n').front());
    if (is_failure(result.status))
      set(detail, "type", status_name(result.status));
    detail.text() = xml_text(result.message).c_str();
  }
  if (!result.output.empty())
    test.append_child("system-out").text() = xml_text(result.output).c_str();
}

} // namespace

std::string junit_report(const Run& run) {
  struct Suite {
    pugi::xml_node node;
    Tally tally;
    double seconds = 0;
  };
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testsuites");
  set(root, "name", "clforge");
  set_counts(root, run.tally(), run.seconds);

  std::map<std::string, Suite> suites;
  for (const Result& result : run.results) {
    const std::string name = result.site() + (result.device.empty() ? "" : " on " + result.device);
    Suite& suite = suites[name];
    if (!suite.node)
      set(suite.node = root.append_child("testsuite"), "name", name);
    suite.tally.add(result.status);
    suite.seconds += result.seconds;
    add_case(suite.node, result);
  }
  for (const auto& [name, suite] : suites)
    set_counts(suite.node, suite.tally, suite.seconds);

  std::ostringstream out;
  document.save(out, "  ");
  return out.str();
}

} // namespace clforge::runner
