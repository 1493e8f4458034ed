#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <memory>

namespace clforge::device::checks {

template <typename Element>
using Zeros = std::unique_ptr<Element[], void (*)(void*)>;

// A large array takes memory only where it is touched, and then in huge pages, since a fault for
// each small one would cost more than the checks do.
template <typename Element>
Zeros<Element> zeros(std::size_t count) {
  Zeros<Element> array(static_cast<Element*>(std::calloc(count + 1, sizeof(Element))), std::free);
  if (!array)
    throw std::bad_alloc();
  constexpr std::size_t huge_page = 2 << 20;
  void* start = array.get();
  if (std::size_t size = count * sizeof(Element); std::align(huge_page, huge_page, start, size))
    ::madvise(start, size / huge_page * huge_page, MADV_HUGEPAGE);
  return array;
}

} // namespace clforge::device::checks
