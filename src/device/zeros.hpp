#pragma once

// The device's arrays: buffers, and what the checks keep beside them.

#include <sys/mman.h>

#include <cstdlib>
#include <memory>

namespace clforge::device {

// The size and the alignment of a `long16`.
inline constexpr std::size_t largest_type_size = 128;

// How much of an array is expected to be touched. A large one takes memory only there.
enum class Touched {
  densely, // In huge pages, which cost less to touch first and to reach at random.
  sparsely
};

struct FreeZeros {
  void operator()(void* /*aligned*/) const { std::free(allocation); }
  void* allocation = nullptr;
};

template <typename Element>
using Zeros = std::unique_ptr<Element[], FreeZeros>;

// Aligned for any type. Unlike `aligned_alloc` and `memset`, `calloc` leaves new pages untouched.
template <typename Element>
Zeros<Element> zeros(std::size_t count, Touched touched = Touched::densely) {
  constexpr std::size_t huge_page = 2 << 20;
  const std::size_t size = count * sizeof(Element);
  const bool is_huge = touched == Touched::densely && size >= 2 * huge_page;
  const std::size_t alignment = is_huge ? huge_page : largest_type_size;
  std::size_t room = size + alignment;
  void* const allocation = std::calloc(room, 1);
  if (!allocation)
    throw std::bad_alloc();
  void* start = allocation;
  std::align(alignment, size, start, room);
  if (is_huge)
    ::madvise(start, size / huge_page * huge_page, MADV_HUGEPAGE);
  return {static_cast<Element*>(start), {allocation}};
}

} // namespace clforge::device
