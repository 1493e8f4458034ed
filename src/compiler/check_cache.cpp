#include "compiler/check_cache.hpp"

#include "base/hash.hpp"
#include "base/user_folders.hpp"
#include "program/cache.hpp"
#include "program/record.hpp"
#include "support/installation.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge::compiler {
namespace {

constexpr std::string_view magic = "CLFCHECK";
constexpr std::uint64_t format = 1;

std::string state_of(const std::string& path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (!fs::exists(status))
    return Dependency::absent;
  try {
    return fs::is_regular_file(status) ? hash_of(read_text_file(path)) : Dependency::unreadable;
  } catch (const Error&) {
    return Dependency::unreadable;
  }
}

} // namespace

Dependency FileStates::of(const std::string& path) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = hashes_.try_emplace(path);
  if (is_new)
    entry->second = state_of(path);
  return {path, entry->second};
}

bool FileStates::match(const std::vector<Dependency>& dependencies) {
  return std::all_of(dependencies.begin(), dependencies.end(),
                     [&](const Dependency& one) { return of(one.path).hash == one.hash; });
}

std::optional<CheckCache> CheckCache::open() {
  try {
    if (ProgramCache::default_limit() == 0)
      return {};
    const fs::path compiler = installed_program("clforge-compiler");
    CheckCache cache;
    cache.folder_ = cache_folder() / "checks";
    cache.context_ = fmt::format("{} {} {} {}", version(), fs::file_size(compiler),
                                 fs::last_write_time(compiler).time_since_epoch().count(),
                                 fs::current_path().native());
    fs::create_directories(cache.folder_);
    return cache;
  } catch (const std::exception&) {
    return {};
  }
}

std::string CheckCache::key_of(const Job& job) const {
  return KeyBuilder().add(context_).add(encode(job)).key();
}

std::optional<Outcome> CheckCache::last(const std::string& key) const {
  if (!is_file(slot_of(key)))
    return {};
  try {
    const std::string bytes = read_file(slot_of(key));
    const auto record = decode_record(magic, bytes);
    if (!record || record->version != format || record->fields.size() != 2 ||
        record->fields[0] != key)
      return {};
    return decode_outcome(record->fields[1]);
  } catch (const std::exception&) {
    return {};
  }
}

void CheckCache::store(const std::string& key, const Outcome& outcome) const {
  const auto& files = outcome.report.dependencies;
  if (outcome.crashed || std::any_of(files.begin(), files.end(), [](const Dependency& one) {
        return one.hash == Dependency::unreadable;
      }))
    return;
  try {
    write_file(slot_of(key), encode_record(magic, {format, {key, encode(outcome)}}), Access::owner);
  } catch (const Error&) {
    return;
  }
}

} // namespace clforge::compiler
