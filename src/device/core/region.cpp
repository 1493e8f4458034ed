#include "device/core/region.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>

namespace clforge::device::core {

std::size_t Region::row_count() const {
  return extent[0] == 0 ? 0 : extent[1] * extent[2];
}

std::byte* Region::row(std::size_t index) const {
  return start + index % extent[1] * pitches.row + index / extent[1] * pitches.slice;
}

std::size_t saturating_add(std::size_t a, std::size_t b) {
  std::size_t sum = 0;
  return __builtin_add_overflow(a, b, &sum) ? SIZE_MAX : sum;
}

std::size_t saturating_multiply(std::size_t a, std::size_t b) {
  std::size_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? SIZE_MAX : product;
}

std::size_t Pitches::offset(const Triple& place) const {
  return saturating_add(place[0], saturating_add(saturating_multiply(place[1], row),
                                                 saturating_multiply(place[2], slice)));
}

std::size_t Pitches::reach(const Triple& extent) const {
  return offset({extent[0], extent[1] - 1, extent[2] - 1});
}

Region Region::at(const void* start, const Triple& extent, const Pitches& pitches) {
  return {static_cast<std::byte*>(const_cast<void*>(start)), extent, pitches};
}

Region Region::packed(const void* start, const Triple& extent) {
  return at(start, extent, {extent[0], extent[0] * extent[1]});
}

Region Region::flat(const void* start, std::size_t size) {
  return packed(start, {size, 1, 1});
}

// A buffer made with CL_MEM_USE_HOST_PTR may be read into the very memory that it uses.
void copy(const Region& from, const Region& to) {
  for (std::size_t i = 0; i < from.row_count(); ++i)
    std::memmove(to.row(i), from.row(i), from.extent[0]);
}

void fill(const Region& region, std::span<const std::byte> pattern) {
  constexpr std::size_t stays_in_cache = 16384;
  const std::size_t width = region.extent[0];
  for (std::size_t i = 0; i < region.row_count(); ++i) {
    std::byte* const out = region.row(i);
    std::memcpy(out, pattern.data(), pattern.size());
    for (std::size_t done = pattern.size(), step = done; done < width;) {
      std::memcpy(out + done, out, std::min(step, width - done));
      done += step;
      if (step < stays_in_cache)
        step = done;
    }
  }
}

// The rows of each rise in address, so this is a merge.
bool overlap(const Region& a, const Region& b) {
  for (std::size_t i = 0, j = 0; i < a.row_count() && j < b.row_count();) {
    if (a.row(i) + a.extent[0] <= b.row(j))
      ++i;
    else if (b.row(j) + b.extent[0] <= a.row(i))
      ++j;
    else
      return true;
  }
  return false;
}

} // namespace clforge::device::core
