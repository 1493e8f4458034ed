#include "device/checks/buffer.hpp"

#include "device/zeros.hpp"

#include <algorithm>
#include <cstring>

namespace clforge::device::checks {

void SetBytes::mark(const std::byte* start, std::size_t size, bool is_set) {
  const std::scoped_lock lock(mutex_);
  if (size == memory_.size()) {
    marks_.reset();
    are_all_set_ = is_set;
  } else if (marks_ || is_set != are_all_set_) {
    std::memset(array() + (start - memory_.data()), is_set ? set : 0, size);
    if (!is_set)
      known_set_ = std::min<std::size_t>(known_set_, start - memory_.data());
  }
}

void SetBytes::copy(SetBytes& source, const std::byte* from, const std::byte* to,
                    std::size_t size) {
  const auto given = source.marks(from);
  if (!given || !std::memchr(given.get(), 0, size))
    return mark(to, size, true);
  const std::scoped_lock lock(mutex_);
  std::memmove(array() + (to - memory_.data()), given.get(), size);
  known_set_ = std::min<std::size_t>(known_set_, to - memory_.data());
}

std::shared_ptr<std::uint8_t[]> SetBytes::marks(const std::byte* start) {
  const std::scoped_lock lock(mutex_);
  if (!marks_ && are_all_set_)
    return nullptr;
  const std::uint8_t* all = array();
  if (const void* unset = std::memchr(all + known_set_, 0, memory_.size() - known_set_)) {
    known_set_ = static_cast<const std::uint8_t*>(unset) - all;
    return {marks_, marks_.get() + (start - memory_.data())};
  }
  marks_.reset();
  are_all_set_ = true;
  return nullptr;
}

std::uint8_t* SetBytes::array() {
  if (!marks_) {
    marks_ = zeros<std::uint8_t>(memory_.size());
    known_set_ = are_all_set_ ? memory_.size() : 0;
    std::memset(marks_.get(), set, known_set_);
  }
  return marks_.get();
}

} // namespace clforge::device::checks
