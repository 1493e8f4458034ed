#pragma once

// What instrumented code and the checker agree on. docs/checks-design.md explains the scheme.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace clforge::device::checks {

// Each byte of a value or of memory has a shadow byte. Those between these name a first read.
inline constexpr std::uint8_t shadow_set = 0;
inline constexpr std::uint8_t shadow_excused = 0xfe; // From a fault that has been reported.
inline constexpr std::uint8_t shadow_unset = 0xff;

// Each pointer carries the number of the variable that it was derived from, or one of these.
inline constexpr std::uint32_t null_variable = 0;
inline constexpr std::uint32_t any_variable = 1;     // Not known, so the address decides.
inline constexpr std::uint32_t excused_variable = 2; // The address has been reported as unset.
inline constexpr std::uint32_t first_variable = 3;

// Who does something, and where: from the lowest bit, `place_shift` zeros, the place, and the
// work-item's linear local id.
using Who = std::uint64_t;
inline constexpr unsigned place_shift = 4;

// One side of an access, in one register.
struct What {
  static constexpr std::uint64_t of(unsigned alignment_shift, std::uint64_t size) {
    return std::uint64_t{alignment_shift} << 24 | size << 32;
  }
  std::uint32_t variable() const { return bits & 0xffffff; }
  std::uint64_t alignment() const { return std::uint64_t{1} << (bits >> 24 & 63); }
  std::uint64_t size() const { return bits >> 32; }

  std::uint64_t bits; // The variable, plus `of`.
};

// Where to load a value and its shadow from. Never null.
struct Source {
  std::byte* data;
  const std::uint8_t* shadow;
};

// How many bytes of a variable the code may read and write without telling the checker.
struct Window {
  std::byte* begin = nullptr;
  std::uint64_t readable = 0;
  std::uint64_t writable = 0;
};

// The part of a checker that code reads. It stays the same while a work-group runs.
struct Context {
  const Window* windows = nullptr; // By variable.
  std::byte* private_memory = nullptr;
};

// The ways to touch memory, which decide what races with what.
enum class Access { read, write, atomic_read, atomic_write, copy_read, copy_write };
inline constexpr unsigned access_count = 6;
constexpr bool writes(Access access) {
  return (static_cast<unsigned>(access) & 1) != 0;
}
constexpr bool is_atomic(Access access) {
  return access == Access::atomic_read || access == Access::atomic_write;
}
constexpr unsigned bit_of(Access access) {
  return 1U << static_cast<unsigned>(access);
}

// What an atomic function does. One that compares is `compare`, and then `store` if it succeeded.
enum class AtomicAction { load, store, exchange, update, compare, initialize };

// What a value must be set for.
enum class Use { branch, address, output, print, atomic, argument };

// As Clang's headers number them.
enum class MemoryOrder { relaxed = 0, acquire = 2, release = 3, acq_rel = 4, seq_cst = 5 };
enum class MemoryScope { work_item, work_group, device, all_devices, sub_group };

// A barrier's fence flags are followed by its place plus one. The barriers inside builtins have 0.
inline constexpr unsigned barrier_place_shift = 3;
inline constexpr unsigned ended = ~0U; // In their stead, for a work-item that has returned.

struct ImageAccess {
  std::uint64_t variable, is_write, has_sampler, sampler, is_real;
  std::array<std::uint32_t, 4> colour;      // That is written.
  std::array<std::uint8_t, 16> shadow;      // Of that.
  std::array<std::uint32_t, 4> coordinates; // As many as the image has, of `int` or `float`.
};

struct AsyncCopy {
  bool operator==(const AsyncCopy&) const = default;

  std::uint64_t to_variable, from_variable;
  std::byte *to, *from;
  std::uint64_t element_size, count, to_stride, from_stride, event;
};

// An array with the address of each variable of `Storage::program`, in their order.
inline constexpr const char* addresses_symbol = "clforge.addresses";

// Instrumented code calls these, with a `Context*` and a `Who` first; see entry_points.cpp.
inline constexpr std::string_view function_prefix = "__clforge_check_";
// The address of one. Whatever follows a dot in its name is ignored.
void* function_named(std::string_view symbol);

} // namespace clforge::device::checks
