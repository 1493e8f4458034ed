#include "testing/test_group.hpp"

#include "target/connection.hpp"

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

} // namespace clforge::runner
