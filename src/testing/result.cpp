#include "testing/result.hpp"

#include "target/selector.hpp"

namespace clforge::runner {

const char* status_name(Status status) {
  return status_names.at(static_cast<std::size_t>(status));
}

bool is_failure(Status status) {
  return status == Status::fail || status == Status::crash || status == Status::timeout;
}

bool Result::is_on(std::string_view selector) const {
  return !device.empty() && DeviceNames{device, platform, device_type, driver}.matches(selector);
}

Tally Run::tally() const {
  Tally tally;
  for (const Result& result : results)
    tally.add(result.status);
  return tally;
}

} // namespace clforge::runner
