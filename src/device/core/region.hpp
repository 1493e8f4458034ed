#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace clforge::device::core {

using Triple = std::array<std::size_t, 3>;

// Sums and products of sizes that the application gave. They stop at SIZE_MAX, which is past every
// limit, so a size that would wrap is refused like any other that is too large.
std::size_t saturating_add(std::size_t a, std::size_t b);
std::size_t saturating_multiply(std::size_t a, std::size_t b);

// How rows and slices lie in memory, in bytes.
struct Pitches {
  std::size_t row = 0;
  std::size_t slice = 0;

  // Of the place {byte, row, slice}. It saturates.
  std::size_t offset(const Triple& place) const;
  // From the first byte of a box of {bytes, rows, slices} to just past its last. It saturates.
  std::size_t reach(const Triple& extent) const;
};

// A box of bytes in a buffer, an image or the application's memory. Its rows do not overlap.
struct Region {
  std::byte* start = nullptr;
  Triple extent = {};
  Pitches pitches;

  static Region flat(const void* start, std::size_t size);
  static Region at(const void* start, const Triple& extent, const Pitches& pitches);
  static Region packed(const void* start, const Triple& extent);

  std::size_t row_count() const;
  std::byte* row(std::size_t index) const;
};

// Both have one extent.
void copy(const Region& from, const Region& to);
// Each row holds a whole number of patterns.
void fill(const Region& region, std::span<const std::byte> pattern);
// Whether they share a byte.
bool overlap(const Region& a, const Region& b);

} // namespace clforge::device::core
