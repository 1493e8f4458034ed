#include "testing/result.hpp"

namespace clforge::runner {

const char* status_name(Status status) {
  return status_names.at(static_cast<std::size_t>(status));
}

bool is_failure(Status status) {
  return status == Status::fail || status == Status::crash || status == Status::timeout;
}

Tally Run::tally() const {
  Tally tally;
  for (const Result& result : results)
    tally.add(result.status);
  return tally;
}

} // namespace clforge::runner
