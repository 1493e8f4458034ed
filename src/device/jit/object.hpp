#pragma once

// Native code for one kernel, before it is loaded.

#include "device/builtins/abi.h"
#include "device/check_selection.hpp"

#include <array>
#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace clforge::device::jit {

// What optimised code takes as constant.
struct Shape {
  std::array<std::size_t, 3> local_size = {1, 1, 1};
  std::array<std::size_t, 3> enqueued_local_size = {1, 1, 1};
  // No offset, and global sizes below `small_id_limit`, so an id survives being kept in an `int`.
  bool has_small_ids = false;

  std::size_t work_items() const { return local_size[0] * local_size[1] * local_size[2]; }
  auto operator<=>(const Shape&) const = default;
};

inline constexpr std::size_t small_id_limit = std::size_t{1} << 30;

struct Recipe {
  std::string_view bitcode; // Of an executable.
  std::string kernel;
  std::optional<Shape> optimise_for; // Without it the code is quick to make, and fits any shape.
  Checks checks = {};
};

// How a work-group is run with an object's entry.
enum class Schedule {
  items,  // One call for each work-item, one after another.
  fibres, // The same, each on a stack of its own, because they wait at barriers.
  group,  // One call in all: the loops over work-items are in the code.
};

// A slot holds a buffer's address, the offset of a `local` argument, a sampler's bits, or the
// address of an image or a value. The local id is given both in `item` and as x, y and z.
using Entry = void (*)(const clforge_u64* slots, const clforge_work_item* item, clforge_u64 x,
                       clforge_u64 y, clforge_u64 z);

inline constexpr const char* entry_symbol = "clforge.entry";
inline constexpr const char* work_group_barrier_symbol = "__clforge_work_group_barrier";
inline constexpr const char* sub_group_barrier_symbol = "__clforge_sub_group_barrier";

struct Traits {
  Schedule schedule = Schedule::items;
  std::size_t stack_bytes = 0;  // For one call of the entry, without what native functions need.
  std::size_t instructions = 0; // That the optimiser would have to work through.
};

struct Object {
  std::string bytes; // Relocatable ELF.
  Traits traits;
  std::string map = {}; // Of checked code: an encoded `checks::Map`.
};

// Thread-safe. Throws if LLVM cannot make the code.
Object make_object(const Recipe& recipe);

// Does what would make a process's first `make_object` slower than its second.
void warm_code_generator();

// The processor and the features that objects are made for.
const std::string& host_description();

} // namespace clforge::device::jit
