#include "testing/test_group.hpp"

#include "target/connection.hpp"

#include <fnmatch.h>

namespace clforge::runner {
namespace {

std::string with_label(const std::string& group, const std::string& label) {
  return label.empty() ? group : group + "::" + label;
}

} // namespace

std::string TestGroup::name_of(std::size_t test) const {
  return with_label(name, labels.at(test));
}

std::string TestGroup::id_of(std::size_t test) const {
  return with_label(id, labels.at(test));
}

Outcome failing_if_lost(const std::function<Outcome()>& test) {
  try {
    return test();
  } catch (const ConnectionLost& lost) {
    return {Status::fail, lost.what(), "", true};
  }
}

// Names often hold brackets, so `*` alone is special.
bool matches_pattern(std::string_view text, std::string_view pattern) {
  std::string escaped;
  for (const char c : pattern) {
    if (c == '[' || c == '?' || c == '\\')
      escaped += '\\';
    escaped += c;
  }
  return ::fnmatch(escaped.c_str(), std::string(text).c_str(), 0) == 0;
}

} // namespace clforge::runner
