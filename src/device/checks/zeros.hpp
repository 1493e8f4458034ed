#pragma once

#include <cstdlib>
#include <memory>

namespace clforge::device::checks {

template <typename Element>
using Zeros = std::unique_ptr<Element[], void (*)(void*)>;

// A large array takes memory only where it is touched.
template <typename Element>
Zeros<Element> zeros(std::size_t count) {
  Zeros<Element> array(static_cast<Element*>(std::calloc(count + 1, sizeof(Element))), std::free);
  if (!array)
    throw std::bad_alloc();
  return array;
}

} // namespace clforge::device::checks
