#include "program/cached_build.hpp"

#include "base/text.hpp"
#include "program/cache.hpp"
#include "program/cache_key.hpp"

#include <set>

namespace clforge {
namespace {

using Keys = std::vector<std::string>; // One a device.

std::optional<BuiltProgram> load(const DriverBuild& driver,
                                 std::vector<ProgramCache::Entry> entries,
                                 const std::string& options) {
  std::vector<std::string> binaries;
  binaries.reserve(entries.size());
  for (ProgramCache::Entry& entry : entries)
    binaries.push_back(std::move(entry.binary));
  BuiltProgram cached = driver.from_binaries(binaries, options);
  if (!cached)
    return std::nullopt;
  cached.origin = Origin::cache;
  for (std::size_t i = 0; i < entries.size(); ++i)
    cached.logs[i].text = entries[i].log;
  return cached;
}

// A binary is kept only if it loads again, with the argument names that were asked for.
void store(const DriverBuild& driver, const ProgramCache& cache, const Keys& keys,
           const BuiltProgram& built, const std::string& options) {
  std::vector<std::string> binaries = driver.binaries_of(built.handle.get());
  const BuiltProgram again = driver.from_binaries(binaries, options);
  const bool usable = again && (!contains(options, "-cl-kernel-arg-info") ||
                                driver.has_argument_info(again.handle.get()));
  for (std::size_t i = 0; i < keys.size(); ++i)
    cache.store(keys[i], {usable ? std::move(binaries[i]) : "", built.logs[i].text});
}

void store_if_repeated(const DriverBuild& driver, const ProgramCache& cache, const Keys& keys,
                       const BuiltProgram& built, const std::string& options, StoreBudget* budget) {
  const std::size_t kernels = budget ? driver.kernel_count(built.handle.get()) : 0;
  const bool may_store = !budget || budget->allows(kernels);
  bool repeated = false;
  for (const std::string& key : std::set(keys.begin(), keys.end()))
    repeated |= cache.seen_before(key, may_store);
  if (!repeated || !may_store)
    return;
  const auto start = std::chrono::steady_clock::now();
  store(driver, cache, keys, built, options);
  if (budget)
    budget->charge(kernels, std::chrono::steady_clock::now() - start);
}

} // namespace

BuiltProgram build_through_cache(const DriverBuild& driver, std::string_view content,
                                 const std::string& options, StoreBudget* budget,
                                 const std::function<BuiltProgram()>& build) {
  const auto cache = ProgramCache::open();
  if (!cache)
    return build();
  Keys keys;
  std::vector<ProgramCache::Entry> entries;
  for (cl_device_id device : driver.devices()) {
    auto key = cache_key(driver.api(), device, content, options);
    auto entry = key ? cache->find(*key) : std::nullopt;
    if (!key || (entry && entry->binary.empty()))
      return build();
    keys.push_back(std::move(*key));
    if (entry)
      entries.push_back(std::move(*entry));
  }

  if (entries.size() == keys.size()) {
    if (auto cached = load(driver, std::move(entries), options))
      return std::move(*cached);
    for (const std::string& key : keys)
      cache->remove(key);
  }
  BuiltProgram built = build();
  if (built)
    store_if_repeated(driver, *cache, keys, built, options, budget);
  return built;
}

} // namespace clforge
