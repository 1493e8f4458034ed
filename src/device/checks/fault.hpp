#pragma once

#include "device/checks/abi.hpp"
#include "device/checks/map.hpp"
#include "device/kernel_call.hpp"

#include <array>

namespace clforge::device::checks {

// One occurrence of a fault, in numbers.
struct Fault {
  enum class Problem {
    outside,
    null,
    stray, // The address is in no variable, and its pointer's is not known.
    outside_member,
    outside_vector,
    outside_image,
    misaligned,
    forbidden, // By the buffer's flags, or because it is `constant`.
    mapped,
    race,
    same_value,
    barrier_missed,
    other_barrier,
    other_arguments,
    unwaited_copy,
    invalid_event,
    unset,
    division,
    runaway,
  };

  struct Side {
    static constexpr std::uint64_t no_item = ~std::uint64_t{0}; // For an async copy.

    std::uint64_t place = 0;
    std::uint64_t group = 0; // These two are linear.
    std::uint64_t item = 0;
    Access access = Access::read;
  };

  Problem problem = Problem::outside;
  Side side;
  std::optional<Side> other; // Of a race or a divergence, or the first read of an unset value.
  std::uint32_t variable = null_variable;
  std::int64_t offset = 0;        // In the variable or the member.
  std::int64_t member_offset = 0; // In the variable.
  std::uint64_t size = 0;
  std::uint64_t extent = 0; // The variable's size.
  std::uint64_t detail = 0; // The member, alignment, `Use`, alias, or number of work-items.
  std::array<std::int64_t, 4> pixel = {};
  std::array<std::uint64_t, 4> image_size = {}; // 0 for the dimensions that it lacks.
};

// The fault in the user's terms.
Finding finding_of(const Fault& fault, const Map& map, const Range& range);

} // namespace clforge::device::checks
