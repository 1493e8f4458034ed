#include "program/build_error.hpp"

#include "base/text.hpp"
#include "program/status.hpp"

namespace clforge {

BuildError::BuildError(std::string message, cl_int status, std::vector<BuildLog> logs)
    : Error(std::move(message)), status_(status), logs_(std::move(logs)) {}

std::string BuildError::build_logs() const {
  return logs_text(logs_);
}

std::string logs_text(const std::vector<BuildLog>& logs) {
  std::string text;
  for (const BuildLog& log : logs)
    if (const std::string_view said = trim(log.text); !said.empty())
      text.append("build log of ").append(log.device_name).append(":\n").append(said).append("\n");
  return text;
}

BuildError build_error(std::string_view name, const std::vector<std::string>& options,
                       cl_int status, std::vector<BuildLog> logs) {
  std::vector<std::string> devices;
  for (const BuildLog& log : logs)
    if (log.failed)
      devices.push_back(log.device_name);
  const std::string message = "cannot build " + in_quotes(name) + " for " + join(devices, " and ") +
                              ": " + status_text(status) +
                              "\noptions: " + (options.empty() ? "none" : join(options, " ")) +
                              "\n" + logs_text(logs);
  return {std::string(trim(message)), status, std::move(logs)};
}

} // namespace clforge
