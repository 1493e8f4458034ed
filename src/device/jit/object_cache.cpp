#include "device/jit/object_cache.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "device/report/report.hpp"
#include "program/cache.hpp"

#include <link.h>

#include <chrono>
#include <cstring>

namespace clforge::device::jit {
namespace {

constexpr std::chrono::milliseconds worth_storing{20};

// The notes of the file that this code is linked into. They hold the linker's build id.
std::string own_notes() {
  std::string notes;
  ::dl_iterate_phdr(
      [](dl_phdr_info* file, std::size_t, void* result) {
        const auto here = reinterpret_cast<std::uintptr_t>(&own_notes);
        bool is_own = false;
        std::string found;
        for (const auto* part = file->dlpi_phdr; part < file->dlpi_phdr + file->dlpi_phnum;
             ++part) {
          const std::uintptr_t start = file->dlpi_addr + part->p_vaddr;
          is_own |= part->p_type == PT_LOAD && here - start < part->p_memsz;
          if (part->p_type == PT_NOTE) // NOLINTNEXTLINE(performance-no-int-to-ptr)
            found.append(reinterpret_cast<const char*>(start), part->p_memsz);
        }
        if (is_own)
          *static_cast<std::string*>(result) = found;
        return static_cast<int>(is_own);
      },
      &notes);
  return notes;
}

std::string key_of(const Recipe& recipe) {
  KeyBuilder key;
  key.add(own_notes()).add(host_description()).add(recipe.bitcode).add(recipe.kernel);
  key.add(recipe.checks.text()).add(report::is_debugging() ? "debug" : "");
  if (const auto& shape = recipe.optimise_for) {
    for (const auto& sizes : {shape->local_size, shape->enqueued_local_size})
      for (const std::size_t size : sizes)
        key.add(std::to_string(size));
    key.add(shape->has_small_ids ? "small" : "any");
  }
  return key.key();
}

} // namespace

// Only the build that wrote an entry finds it, so the traits can be stored as they lie in memory.
std::optional<Object> find_object(const Recipe& recipe) {
  const auto cache = ProgramCache::open("kernels");
  auto entry = cache ? cache->find(key_of(recipe)) : std::nullopt;
  if (!entry || entry->log.size() < sizeof(Traits))
    return std::nullopt;
  Object object = {std::move(entry->binary), {}, entry->log.substr(sizeof(Traits))};
  std::memcpy(&object.traits, entry->log.data(), sizeof(Traits));
  return object;
}

Object make_and_store_object(const Recipe& recipe) {
  const auto start = std::chrono::steady_clock::now();
  Object object = make_object(recipe);
  if (recipe.optimise_for || std::chrono::steady_clock::now() - start >= worth_storing)
    if (const auto cache = ProgramCache::open("kernels"))
      cache->store(key_of(recipe),
                   {object.bytes,
                    std::string(reinterpret_cast<const char*>(&object.traits), sizeof(Traits)) +
                        object.map});
  return object;
}

} // namespace clforge::device::jit
