#pragma once

#include <array>
#include <string>
#include <vector>

namespace clforge::test {

using Exact = long double;

struct MathInput {
  Exact x, y, z;
  int k;
  int digits; // Of the type under test, with `min_exponent` as in <cfloat>.
  int min_exponent;
};

struct MathFunction {
  static constexpr double absent = -1;

  // In OpenCL C. `x`, `y`, `z` and `r` have the type under test; `k` and `e` are ints.
  std::string expression;
  // The error that the specification allows in half, float and double, in ulp.
  std::array<double, 3> limits;
  // Its value, with the special cases of "Edge Case Behavior" in the OpenCL C specification.
  Exact (*reference)(const MathInput&);
  // Where the specification says nothing of the result. May be null.
  bool (*is_open)(const MathInput&) = nullptr;
};

const std::vector<MathFunction>& math_functions();

} // namespace clforge::test
