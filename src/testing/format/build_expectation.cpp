#include "testing/format/build_expectation.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

namespace clforge::runner {

void BuildExpectation::add_keys(KeyTable& table) {
  table["expect_build_fail"] = [this](const Entry& entry) { must_fail = as_bool(entry); };
  table["expect_error"] = [this](const Entry& entry) {
    must_fail = true;
    error_texts.push_back(entry.value);
  };
}

Outcome BuildExpectation::judge_success() const {
  if (must_fail)
    return {Status::fail, "the build succeeded, and the test expects it to fail"};
  return {};
}

Outcome BuildExpectation::judge_failure(const std::string& log) const {
  if (!must_fail)
    return {Status::fail, log};
  for (const std::string& text : error_texts)
    if (!contains(log, text))
      return {Status::fail,
              fmt::format("the build failed, but its log does not say `{}`:\n{}", text, log)};
  if (error_texts.empty() && (contains(log, "file not found") || contains(log, "No such file")))
    return {Status::fail, "the build failed only for want of a file; if that is the point, say so "
                          "with `expect_error`:\n" +
                              log};
  return {};
}

} // namespace clforge::runner
