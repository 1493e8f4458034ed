#include "program/cache.hpp"

#include "base/descriptor.hpp"
#include "base/text.hpp"
#include "base/user_folders.hpp"
#include "program/record.hpp"

#include <clforge/error.hpp>

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <ctime>

namespace clforge {
namespace {

constexpr std::string_view magic = "CLFCACHE";
constexpr std::uint64_t format = 1;
constexpr std::string_view sightings_file = "seen";

// A binary is code that will run, so nobody else may be able to put one there.
bool make_private_folder(const fs::path& folder) {
  struct stat status = {};
  if (::stat(folder.c_str(), &status) != 0) {
    std::error_code ignored;
    fs::create_directories(folder.parent_path(), ignored);
    ::mkdir(folder.c_str(), 0700);
    ::stat(folder.c_str(), &status);
  }
  return S_ISDIR(status.st_mode) && status.st_uid == ::geteuid() &&
         (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

std::uint64_t number_in(const std::string& key, std::size_t offset) {
  std::uint64_t number = 0;
  std::from_chars(key.data() + offset, key.data() + offset + 16, number, 16);
  return number;
}

} // namespace

fs::path ProgramCache::default_folder() {
  return cache_folder() / "programs";
}

std::uint64_t ProgramCache::default_limit() {
  const std::string setting = lower(trim(environment_variable("CLFORGE_CACHE_SIZE")));
  if (setting.empty())
    return std::uint64_t{1} << 30;
  std::uint32_t count = 0;
  const auto [end, failure] =
      std::from_chars(setting.data(), setting.data() + setting.size(), count);
  const std::string_view unit = trim(end);
  int shift = 0;
  for (const std::string prefix : {"", "k", "m", "g"}) {
    if (failure == std::errc() && (unit == prefix || unit == prefix + "b" || unit == prefix + "ib"))
      return std::uint64_t{count} << shift;
    shift += 10;
  }
  throw Error("cannot read CLFORGE_CACHE_SIZE=" + setting)
      .hint("give a whole number of bytes, or one with K, M or G after it, such as 500M");
}

std::optional<ProgramCache> ProgramCache::open(std::string_view name) {
  try {
    ProgramCache cache(cache_folder() / name, default_limit());
    if (cache.limit_ > 0 && make_private_folder(cache.folder_))
      return cache;
    return std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::optional<ProgramCache::Entry> ProgramCache::find(const std::string& key) const {
  const fs::path path = folder_ / key;
  if (!is_file(path))
    return std::nullopt;
  try {
    std::string bytes = read_file(path, max_binary_size);
    const auto record = decode_record(magic, bytes);
    if (!record || record->version != format || record->fields.size() != 3 ||
        record->fields[0] != key)
      return std::nullopt;
    ::utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
    // The binary stays in the memory that it was read to.
    std::string log(record->fields[2]);
    const std::string_view binary = record->fields[1];
    bytes.erase(0, binary.data() - bytes.data()).resize(binary.size());
    return Entry{std::move(bytes), std::move(log)};
  } catch (const Error&) {
    return std::nullopt;
  }
}

void ProgramCache::store(const std::string& key, const Entry& entry) const {
  const bool fits =
      entry.binary.size() + entry.log.size() < std::min<std::uint64_t>(limit_, max_binary_size) / 2;
  const Record record = {
      format,
      {key, fits ? std::string_view(entry.binary) : "", fits ? std::string_view(entry.log) : ""}};
  try {
    write_file(folder_ / key, encode_record(magic, record), Access::owner);
  } catch (const Error&) {
    return;
  }
  evict();
}

void ProgramCache::remove(const std::string& key) const {
  ::unlink((folder_ / key).c_str());
}

// What a killed writer left counts like an entry, and goes the same way.
void ProgramCache::evict() const {
  struct Found {
    std::pair<std::time_t, long> used;
    std::uint64_t size;
    fs::path path;
  };
  std::vector<Found> found;
  std::uint64_t total = 0;
  std::error_code failure;
  for (fs::directory_iterator at(folder_, failure), end; at != end; at.increment(failure)) {
    struct stat status = {};
    if (at->path().filename() == sightings_file || ::lstat(at->path().c_str(), &status) != 0)
      continue;
    found.push_back({{status.st_mtim.tv_sec, status.st_mtim.tv_nsec},
                     std::max<std::uint64_t>(status.st_size, status.st_blocks * 512),
                     at->path()});
    total += found.back().size;
  }
  std::sort(found.begin(), found.end(),
            [](const Found& a, const Found& b) { return a.used < b.used; });
  for (auto oldest = found.begin(); total > limit_; ++oldest) {
    ::unlink(oldest->path.c_str());
    total -= oldest->size;
  }
}

// One table of at most 128 KiB, so that programs that are generated and never repeated fill no
// disk. A lost or torn update only moves the moment at which a binary is stored.
bool ProgramCache::seen_before(const std::string& key, bool then_forget) const {
  constexpr std::uint64_t bucket_count = 2048;
  std::array<std::uint64_t, 8> bucket = {};
  const Descriptor file(
      ::open((folder_ / sightings_file).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  const auto offset = static_cast<off_t>(number_in(key, 0) % bucket_count * sizeof bucket);
  if (!file || ::pread(file.get(), bucket.data(), sizeof bucket, offset) < 0)
    return false;

  const std::uint64_t tag = number_in(key, 16) | 1;
  auto slot = std::find(bucket.begin(), bucket.end(), tag);
  const bool seen = slot != bucket.end();
  if (!seen)
    slot = std::find(bucket.begin(), bucket.end(), 0);
  if (slot == bucket.end())
    slot = bucket.begin() + (tag >> 1) % bucket.size();
  *slot = seen && then_forget ? 0 : tag;
  return ::pwrite(file.get(), bucket.data(), sizeof bucket, offset) == sizeof bucket && seen;
}

} // namespace clforge
