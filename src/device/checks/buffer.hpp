#pragma once

// What the checks keep of a memory object between launches.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

namespace clforge::device::checks {

// Which bytes of a memory object have been given a value. Once all have, it takes no memory.
// Thread-safe.
class SetBytes {
public:
  static constexpr std::uint8_t set = 0xff; // And 0 is unset, so a new array needs no touching.

  SetBytes(std::span<std::byte> memory, bool are_set) : memory_(memory), are_all_set_(are_set) {}

  void mark(const std::byte* start, std::size_t size, bool is_set);
  // For `size` bytes that are copied to `to`, from `from` within `source`.
  void copy(SetBytes& source, const std::byte* from, const std::byte* to, std::size_t size);
  // The marks of the bytes from `start` on, for a launch to read and change. Null if all are set.
  std::shared_ptr<std::uint8_t[]> marks(const std::byte* start);

private:
  std::uint8_t* array();

  const std::span<std::byte> memory_;
  std::mutex mutex_;
  bool are_all_set_;
  std::shared_ptr<std::uint8_t[]> marks_; // Null while all bytes are alike.
  std::size_t known_set_ = 0;             // All bytes before this one are.
};

// Bytes that the host has mapped.
struct Mapping {
  const std::byte* start = nullptr;
  std::size_t size = 0;
  bool is_for_writing = false;

  // The specification lets a device only read what is mapped, and only if the host cannot write it.
  bool forbids(const std::byte* at, std::size_t count, bool is_write) const {
    return (is_write || is_for_writing) && at < start + size && start < at + count;
  }
};

// A memory object as it stands when a launch starts.
struct Buffer {
  bool may_read = true;
  bool may_write = true;
  bool is_blank = false; // Nothing has written it, so it holds zeros and so do its marks.
  std::shared_ptr<std::uint8_t[]> marks;
  std::vector<Mapping> mappings;
};

} // namespace clforge::device::checks
