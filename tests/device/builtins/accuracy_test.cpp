// Holds each math function to the specification's error limits and special values. scripts/accuracy
// runs it on far more inputs, and in every vector width.

#include "base/text.hpp"
#include "device/builtins/math_reference.hpp"
#include "device/builtins/real_type.hpp"
#include "device/builtins/run_kernel.hpp"
#include "harness/sandbox.hpp"

#include <fmt/format.h>

#include <climits>
#include <random>

namespace clforge::test {
namespace {

static_assert(LDBL_MANT_DIG > DBL_MANT_DIG + 10, "the reference must be more precise than double");

struct Inputs {
  std::vector<double> x, y, z;
  std::vector<int> k;
};

std::vector<double> special_values(const RealType& type) {
  const Exact smallest_normal = ldexpl(1, type.min_exponent - 1);
  const Exact epsilon = type.ulp(1);
  std::vector<double> values;
  for (const Exact value : {0.0L,
                            type.ulp(0),
                            smallest_normal - type.ulp(0),
                            smallest_normal,
                            epsilon,
                            0.25L,
                            0.5L,
                            1 - epsilon / 2,
                            1.0L,
                            1 + epsilon,
                            1.5L,
                            2.0L,
                            2.5L,
                            3.0L,
                            1000.0L,
                            1 / epsilon - 0.5L,
                            1 / epsilon + 1,
                            2 / epsilon,
                            type.overflow() * (1 - epsilon / 2),
                            Exact{INFINITY},
                            Exact{NAN}})
    values.insert(values.end(), {static_cast<double>(value), -static_cast<double>(value)});
  return values;
}

// Any bits; everyday sizes; close to a multiple of a half; close to the least or greatest number.
double random_value(const RealType& type, std::mt19937_64& random) {
  const Exact unit = ldexpl(static_cast<Exact>(static_cast<std::int64_t>(random())), -63);
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  switch (below(8)) {
  case 0:
  case 1:
    return type.from_bits(random());
  case 2:
    return type.round(unit);
  case 3:
    return type.round((below(17) - 8) / 2.0L + ldexpl(unit, -below(type.digits)));
  case 4:
    return type.round(below(2) ? ldexpl(unit, type.min_exponent + 4 - below(type.digits))
                               : unit * type.overflow());
  default:
    return type.round(ldexpl(unit, below(12)));
  }
}

// Each pair of special values, then random ones. Where there is room, `x` takes every half.
Inputs make_inputs(const RealType& type, std::size_t random_count) {
  const std::vector<double> special = special_values(type);
  const std::vector<int> special_ints = {0, 1, -1, 2, -2, 3, -3, INT_MAX, INT_MIN, 1 << 24};
  std::mt19937_64 random(1); // NOLINT(bugprone-random-generator-seed): each run is the same.
  Inputs in;
  for (const double x : special)
    for (const double y : special) {
      in.x.push_back(x);
      in.y.push_back(y);
      in.z.push_back(special[random() % special.size()]);
      in.k.push_back(special_ints[in.k.size() % special_ints.size()]);
    }
  const bool takes_every_half = type.name == "half" && random_count >= 1 << 16;
  constexpr std::size_t all_widths = 48;
  for (std::size_t i = 0; i < random_count || in.x.size() % all_widths != 0; ++i) {
    in.x.push_back(takes_every_half ? type.from_bits(i) : random_value(type, random));
    in.y.push_back(random_value(type, random));
    in.z.push_back(i % 4 == 0 ? -type.round(Exact{in.x.back()} * in.y.back())
                              : random_value(type, random));
    in.k.push_back(static_cast<int>(random()) >> (i % 2 == 0 ? 26 : random() % 32));
  }
  return in;
}

std::vector<double> evaluate(const std::string& expression, const RealType& type, int width,
                             Inputs& in) {
  const std::string source =
      fmt::format(R"(
    #define vload(i, p) p[i]
    #define vstore(value, i, p) p[i] = value
    kernel void sweep(global double* xs, global double* ys, global double* zs, global int* ks,
                      global double* results) {{
      const size_t i = get_global_id(0);
      {0}{1} x = convert_{0}{1}(vload{1}(i, xs)), y = convert_{0}{1}(vload{1}(i, ys)),
             z = convert_{0}{1}(vload{1}(i, zs)), r;
      int{1} k = vload{1}(i, ks), e;
      vstore{1}(convert_double{1}(({2})), i, results);
    }})",
                  type.name, width == 1 ? "" : std::to_string(width), expression);
  std::vector<double> results(in.x.size(), 12345);
  run_kernel(source, results.size() / width,
             {buffer(in.x), buffer(in.y), buffer(in.z), buffer(in.k), buffer(results)});
  return results;
}

// In ulp. Infinite if a special value is missed.
Exact error_of(double result, Exact expected, const RealType& type, bool has_special_input) {
  if (std::isnan(expected) || std::isnan(result))
    return std::isnan(expected) && std::isnan(result) ? 0 : INFINITY;
  // Such as cos(0) and atan2pi(INFINITY, -INFINITY).
  const Exact quarters = roundl(4 * expected);
  const bool is_prescribed =
      has_special_input && fabsl(quarters) <= 4 && fabsl(4 * expected / quarters - 1) < 1e-18L;
  if (expected == 0 || std::isinf(expected) || is_prescribed)
    return result == type.round(expected) && std::signbit(result) == std::signbit(expected)
               ? 0
               : INFINITY;
  const auto finite = [&](Exact value) {
    return std::clamp(value, -type.overflow(), type.overflow());
  };
  return fabsl(finite(result) - finite(expected)) /
         type.ulp(std::min(fabsl(expected), type.overflow() / 2));
}

class Accuracy : public testing::TestWithParam<std::size_t> {};

TEST_P(Accuracy, IsWithinTheSpecification) {
  const RealType& type = real_types[GetParam()];
  const std::string asked = environment_variable("CLFORGE_ACCURACY_INPUTS");
  const std::vector<int> widths =
      asked.empty() ? std::vector{1, 4} : std::vector{1, 2, 3, 4, 8, 16};
  Inputs in = make_inputs(type, asked.empty() ? 5000 : std::stoul(asked));
  const auto is_special = [](double value) { return value == 0 || std::isinf(value); };

  for (const MathFunction& function : math_functions()) {
    const double limit = function.limits[GetParam()];
    if (limit == MathFunction::absent)
      continue;
    std::vector<std::vector<double>> results;
    results.reserve(widths.size());
    for (const int width : widths)
      results.push_back(evaluate(function.expression, type, width, in));

    const bool is_binary = contains(function.expression, ", y");
    Exact worst = 0;
    std::string worst_case;
    for (std::size_t i = 0; i < in.x.size(); ++i) {
      const MathInput input{in.x[i], in.y[i], in.z[i], in.k[i], type.digits, type.min_exponent};
      if (function.is_open && function.is_open(input))
        continue;
      const Exact expected = function.reference(input);
      for (std::size_t w = 0; w < widths.size(); ++w) {
        const double result = results[w][i];
        if (w != 0 &&
            std::bit_cast<std::uint64_t>(result) == std::bit_cast<std::uint64_t>(results[0][i]))
          continue;
        const Exact error = error_of(result, expected, type,
                                     is_special(in.x[i]) || (is_binary && is_special(in.y[i])));
        if (error > worst) {
          worst = error;
          worst_case = fmt::format("x = {:a}, y = {:a}, z = {:a}, k = {}, width {}: {:a} for {:a}",
                                   in.x[i], in.y[i], in.z[i], in.k[i], widths[w], result,
                                   static_cast<double>(expected));
        }
      }
    }
    EXPECT_LE(worst, limit) << function.expression << " with " << worst_case;
    fmt::print("ulp|{}|{}|{:.2f}|{}\n", type.name, function.expression, worst, limit);
  }
}

INSTANTIATE_TEST_SUITE_P(, Accuracy, testing::Range<std::size_t>(0, real_types.size()),
                         [](const auto& test) { return real_types[test.param].name; });

} // namespace
} // namespace clforge::test
