#pragma once

// What instrumentation learns of a kernel, for the checker to work and to speak in the user's
// terms. Both tiers of a kernel have the same map.

#include "support/finding.hpp"

#include <optional>

namespace clforge::device::checks {

enum class Space { none, private_memory, local, global, constant, image };

// A type as an array of elements.
struct Elements {
  std::string type;
  std::uint64_t size = 1;
  std::vector<std::uint64_t> dimensions; // Empty for one element, and {0} behind a pointer.
};

struct Variable {
  enum class Storage {
    registers, // It has no address.
    argument,
    private_row,
    local_memory,
    program,
  };

  std::string name; // Empty if the compiler made it.
  Location declaration;
  Elements elements;
  Space space = Space::none;
  Storage storage = Storage::registers;
  std::uint64_t position = 0; // An argument's index, or an offset in its storage.
  std::uint64_t size = 0;     // Unless it is an argument.
  unsigned accesses = 0;      // The `bit_of` each that can reach it.
  unsigned granule_shift = 7; // No access starts or ends within a granule.
  bool is_result = false;     // Of a function.
  bool escapes = false;       // A pointer to it may be kept in memory or in an integer.
};

// An array inside a variable.
struct Member {
  std::string name; // Empty for a row of an array.
  Elements elements;
  std::uint64_t size = 0;
};

// Parts of a value that an output must have set: `count` of them in a row, each with at least one
// of its lanes.
struct Parts {
  std::uint64_t offset = 0, lane_size = 0, lanes = 1, count = 1;
};
using Layout = std::vector<Parts>;

struct Site {
  Location location;
  std::string builtin;               // That the source calls there.
  std::uint64_t offset = 0;          // Of its place, from the function's first.
  std::optional<std::size_t> callee; // Whose places follow.
  std::vector<Layout> layouts;       // Of what is stored. A fault must be one in each.
  std::uint64_t value_size = 0;      // Of an async copy's elements.
};

// A place is a site as it is reached by one chain of calls: its number in the kernel as if all were
// inlined. If those are too many, each function has one run of places, and chains are not known.
struct Function {
  std::string name;
  std::vector<Site> sites;
  std::uint64_t places = 0;
  std::uint64_t first_place = 0; // Without chains.
};

struct Map {
  static Map decode(std::string_view bytes);
  std::string encode() const;

  const Site& site(std::uint64_t place) const;
  std::vector<Finding::Frame> stack(std::uint64_t place) const;

  std::vector<Function> functions; // The kernel is the last.
  std::vector<Variable> variables;
  std::vector<Member> members; // The first stands for none.
  bool has_chains = true;
  unsigned place_bits = 0;
  // A row has a work-item's private variables, and after this many bytes their shadow.
  std::uint64_t private_size = 0;
  std::uint64_t row_stride = 0; // 0 without barriers: work-items then take turns with one row.
  bool synchronises = false;    // It has fences, or atomics that acquire or release.
};

} // namespace clforge::device::checks
