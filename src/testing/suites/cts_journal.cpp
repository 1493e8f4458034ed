#include "testing/suites/cts_journal.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/user_folders.hpp"
#include "support/file_stamp.hpp"
#include "support/json.hpp"
#include "support/terminal.hpp"

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>

namespace clforge::runner::cts {
namespace {

constexpr std::array kept_statuses = {Status::pass, Status::fail, Status::skip};

} // namespace

JournalEntry::JournalEntry(const std::vector<std::string>& command, const Bench& bench) {
  const Driver& driver = *bench.device->driver;
  // Some numbers follow the memory that is free or the present clock speed.
  DeviceProfile profile = bench.device->profile();
  std::erase_if(profile.info, [](const auto& query) {
    return std::holds_alternative<std::uint64_t>(query.second);
  });
  KeyBuilder key;
  key.add(Command{command}.text()).add(file_stamp(command.front()));
  key.add(bench.environment.name).add(bench.device->label).add(json_text(profile));
  key.add(file_stamp(driver.library())).add(file_stamp(driver.loader_file()));
  for (const auto& [name, value] : bench.environment.variables)
    key.add(name).add(value.value_or(""));
  file_ = cache_folder() / "cts-verdicts" / key.key();
}

std::optional<Outcome> JournalEntry::recall() const {
  try {
    const nlohmann::json entry = read_json_file(file_);
    for (const Status status : kept_statuses)
      if (entry.at("format") == 1 && entry.at("status") == status_name(status))
        return {{status,
                 std::string(trim(fmt::format("resumed: the verdict of {}\n{}",
                                              entry.at("time").get<std::string>(),
                                              entry.at("message").get<std::string>()))),
                 entry.at("output").get<std::string>()}};
    return std::nullopt;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

void JournalEntry::record(const Outcome& outcome) const {
  try {
    if (outcome.status == Status::crash || outcome.status == Status::timeout) {
      fs::remove(file_);
      return;
    }
    fs::create_directories(file_.parent_path());
    write_file(file_,
               json_text({{"format", 1},
                          {"time", fmt::format("{:%F %R}", fmt::localtime(std::time(nullptr)))},
                          {"status", status_name(outcome.status)},
                          {"message", outcome.message},
                          {"output", outcome.output}}));
  } catch (const std::exception& error) {
    print_warning(std::string("`--resume` will not know of this verdict: ") + error.what());
  }
}

} // namespace clforge::runner::cts
