#pragma once

#include <CL/cl_half.h>

#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <string>

namespace clforge::test {

// One of OpenCL C's floating-point types. A double holds any value of any of them.
struct RealType {
  std::string name;
  int digits;
  int min_exponent; // As in <cfloat>.
  double (*from_bits)(std::uint64_t);

  // The first power of two that overflows.
  long double overflow() const { return ldexpl(1, 3 - min_exponent); }

  long double ulp(long double value) const {
    return ldexpl(1, std::max(ilogbl(value), min_exponent - 1) + 1 - digits);
  }

  // `to_integer` is rintl, truncl, ceill or floorl.
  double round(long double value, long double (*to_integer)(long double) = rintl) const {
    if (!std::isfinite(value))
      return static_cast<double>(value);
    const long double result = to_integer(value / ulp(value)) * ulp(value);
    if (fabsl(result) < overflow())
      return static_cast<double>(result);
    const bool rounds_outward = to_integer(copysignl(0.75L, value)) != 0;
    const long double greatest = overflow() - ulp(overflow() / 2);
    return static_cast<double>(copysignl(rounds_outward ? INFINITY : greatest, value));
  }
};

inline const std::array<RealType, 3> real_types = {{
    {"half", 11, -13, [](std::uint64_t bits) -> double { return cl_half_to_float(bits); }},
    {"float", FLT_MANT_DIG, FLT_MIN_EXP,
     [](std::uint64_t bits) -> double {
       return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
     }},
    {"double", DBL_MANT_DIG, DBL_MIN_EXP,
     [](std::uint64_t bits) { return std::bit_cast<double>(bits) * 1; }},
}};

} // namespace clforge::test
