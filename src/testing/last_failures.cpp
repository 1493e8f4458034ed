#include "testing/last_failures.hpp"

#include "base/hash.hpp"
#include "base/user_folders.hpp"
#include "program/record.hpp"
#include "support/terminal.hpp"

#include <clforge/error.hpp>

namespace clforge::runner {
namespace {

// A record, because a file's name may be any bytes.
constexpr std::string_view magic = "CLFFAILS";

} // namespace

LastFailures::LastFailures(const fs::path& folder) {
  try {
    file_ = cache_folder() / "last-failures" / hash_of(folder.native());
    const std::string bytes = read_file(file_, max_binary_size);
    const std::vector<std::string_view> fields =
        decode_record(magic, bytes).value_or(Record{}).fields;
    for (std::size_t i = 0; i + 3 < fields.size(); i += 4)
      failures_.insert({std::string(fields[i]), std::string(fields[i + 1]),
                        std::string(fields[i + 2]), std::string(fields[i + 3])});
  } catch (const Error&) {
    failures_.clear(); // Nothing has failed here yet.
  }
}

std::set<std::string> LastFailures::ids() const {
  std::set<std::string> result;
  for (const auto& failure : failures_)
    result.insert(failure[0]);
  return result;
}

std::vector<fs::path> LastFailures::files() const {
  std::set<fs::path> result;
  for (const auto& failure : failures_)
    if (failure[1].starts_with('/') && is_file(failure[1]))
      result.insert(failure[1]);
  return {result.begin(), result.end()};
}

void LastFailures::update(const Run& run) {
  const auto before = failures_;
  // A file that was malformed is listed as a whole, and now has its tests.
  for (const Result& result : run.results) {
    failures_.erase({result.id, result.group_id, result.site(), result.device});
    failures_.erase({result.group_id, result.group_id, result.site(), ""});
  }
  for (const Result& result : run.results)
    if (is_failure(result.status))
      failures_.insert({result.id, result.group_id, result.site(), result.device});
  if (failures_ == before)
    return;

  Record record = {1};
  for (const auto& failure : failures_)
    record.fields.insert(record.fields.end(), failure.begin(), failure.end());
  try {
    fs::create_directories(file_.parent_path());
    write_file(file_, encode_record(magic, record), Access::owner);
  } catch (const std::exception& error) {
    print_warning(std::string("`--rerun-failed` will not know of this run: ") + error.what());
  }
}

} // namespace clforge::runner
