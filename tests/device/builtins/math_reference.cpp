#include "device/builtins/math_reference.hpp"

#include <climits>
#include <cmath>
#include <numbers>

namespace clforge::test {
namespace {

using In = const MathInput&;

constexpr Exact pi = std::numbers::pi_v<Exact>;
constexpr Exact infinity = INFINITY;

Exact sin_pi(Exact x) {
  const Exact turn = remainderl(x, 2);
  if (truncl(turn) == turn)
    return copysignl(0, x);
  return sinl(pi * (fabsl(turn) > 0.5L ? copysignl(1, turn) - turn : turn));
}

Exact cos_pi(Exact x) {
  return sinl(pi * (0.5L - fabsl(remainderl(x, 2))));
}

Exact power_of_positive(Exact x, Exact y) {
  const bool is_undefined = y == 0 ? x == 0 || std::isinf(x) : x == 1 && std::isinf(y);
  return x < 0 || std::isunordered(x, y) || is_undefined ? NAN : powl(fabsl(x), y);
}

Exact root(Exact x, int n) {
  if (n == 0 || (x < 0 && n % 2 == 0))
    return NAN;
  return copysignl(powl(fabsl(x), 1.0L / n), n % 2 == 0 ? 1 : x);
}

Exact fraction(In a) {
  if (a.x == 0 || !std::isfinite(a.x))
    return std::isinf(a.x) ? copysignl(0, a.x) : a.x;
  return fminl(a.x - floorl(a.x), 1 - ldexpl(1, -a.digits));
}

Exact exponent(Exact x) {
  return x == 0 || !std::isfinite(x) ? 0 : logbl(x) + 1;
}

// The sign and the last seven bits of the quotient.
Exact quotient(In a) {
  const Exact rest = fmodl(fabsl(a.x), 128 * fabsl(a.y));
  const Exact count = roundl((rest - remainderl(rest, a.y)) / fabsl(a.y));
  return std::isnan(count) ? 0 : copysignl(fmodl(count, 128), a.x * a.y) + 0.0L;
}

Exact next_after(In a) {
  if (std::isunordered(a.x, a.y) || a.x == a.y)
    return std::isnan(a.x) ? a.x : a.y;
  const Exact from = std::isinf(a.x) ? copysignl(ldexpl(1, 3 - a.min_exponent), a.x) : a.x;
  const Exact toward = nextafterl(from, a.y < a.x ? -infinity : infinity);
  const Exact step = ldexpl(1, std::max(ilogbl(toward), a.min_exponent - 1) + 1 - a.digits);
  const Exact next = a.y < a.x ? from - step : from + step;
  return next == 0 ? copysignl(0, a.x) : next;
}

Exact by_magnitude(In a, Exact (*pick)(Exact, Exact)) {
  if (!std::islessgreater(fabsl(a.x), fabsl(a.y)))
    return pick(a.x, a.y);
  return pick(fabsl(a.x), fabsl(a.y)) == fabsl(a.x) ? a.x : a.y;
}

Exact gamma_sign(Exact x) {
  if (x <= 0 && truncl(x) == x)
    return 0;
  return x > 0 || fmodl(floorl(x), 2) == 0 ? 1 : -1;
}

bool are_zeros(In a) {
  return a.x == 0 && a.y == 0;
}

bool has_no_gamma_sign(In a) {
  return !std::isfinite(a.x);
}

constexpr std::array<double, 3> exact = {0, 0, 0};
constexpr std::array<double, 3> rounded = {0.5, 0.5, 0.5};

// The specification sets no limit for `lgamma` and the native_ functions. They are held to those of
// `tgamma` and the half_ functions.
std::vector<MathFunction> make_functions() {
  std::vector<MathFunction> functions = {
      {"x / y", {0.5, 2.5, 0.5}, [](In a) { return a.x / a.y; }},
      {"acos(x)", {2, 4, 4}, [](In a) { return acosl(a.x); }},
      {"acosh(x)", {2, 4, 4}, [](In a) { return acoshl(a.x); }},
      {"acospi(x)", {2, 5, 5}, [](In a) { return acosl(a.x) / pi; }},
      {"asin(x)", {2, 4, 4}, [](In a) { return asinl(a.x); }},
      {"asinh(x)", {2, 4, 4}, [](In a) { return asinhl(a.x); }},
      {"asinpi(x)", {2, 5, 5}, [](In a) { return asinl(a.x) / pi; }},
      {"atan(x)", {2, 5, 5}, [](In a) { return atanl(a.x); }},
      {"atan2(x, y)", {2, 6, 6}, [](In a) { return atan2l(a.x, a.y); }},
      {"atan2pi(x, y)", {2, 6, 6}, [](In a) { return atan2l(a.x, a.y) / pi; }},
      {"atanh(x)", {2, 5, 5}, [](In a) { return atanhl(a.x); }},
      {"atanpi(x)", {2, 5, 5}, [](In a) { return atanl(a.x) / pi; }},
      {"cbrt(x)", {2, 2, 2}, [](In a) { return cbrtl(a.x); }},
      {"ceil(x)", exact, [](In a) { return ceill(a.x); }},
      {"copysign(x, y)", exact, [](In a) { return copysignl(a.x, a.y); }},
      {"cos(x)", {2, 4, 4}, [](In a) { return cosl(a.x); }},
      {"cosh(x)", {2, 4, 4}, [](In a) { return coshl(a.x); }},
      {"cospi(x)", {2, 4, 4}, [](In a) { return cos_pi(a.x); }},
      {"degrees(x)", {2, 2, 2}, [](In a) { return a.x * 180 / pi; }},
      {"erf(x)", {4, 16, 16}, [](In a) { return erfl(a.x); }},
      {"erfc(x)", {4, 16, 16}, [](In a) { return erfcl(a.x); }},
      {"exp(x)", {2, 3, 3}, [](In a) { return expl(a.x); }},
      {"exp10(x)", {2, 3, 3}, [](In a) { return powl(10, a.x); }},
      {"exp2(x)", {2, 3, 3}, [](In a) { return exp2l(a.x); }},
      {"expm1(x)", {2, 3, 3}, [](In a) { return expm1l(a.x); }},
      {"fabs(x)", exact, [](In a) { return fabsl(a.x); }},
      {"fdim(x, y)", rounded, [](In a) { return fdiml(a.x, a.y); }},
      {"floor(x)", exact, [](In a) { return floorl(a.x); }},
      {"fma(x, y, z)", rounded, [](In a) { return fmal(a.x, a.y, a.z); }},
      {"fmax(x, y)", exact, [](In a) { return fmaxl(a.x, a.y); }, are_zeros},
      {"fmin(x, y)", exact, [](In a) { return fminl(a.x, a.y); }, are_zeros},
      {"fmod(x, y)", exact, [](In a) { return fmodl(a.x, a.y); }},
      {"fract(x, &r)", rounded, fraction},
      {"fract(x, &r), r", exact, [](In a) { return floorl(a.x); }},
      {"frexp(x, &e)", exact, [](In a) { return a.x / exp2l(exponent(a.x)); }},
      {"frexp(x, &e), e", exact, [](In a) { return exponent(a.x); }},
      {"hypot(x, y)", {2, 4, 4}, [](In a) { return hypotl(a.x, a.y); }},
      {"ilogb(x)", exact, [](In a) { return fmaxl(fminl(logbl(a.x), INT_MAX), INT_MIN); }},
      {"ldexp(x, k)", rounded, [](In a) { return ldexpl(a.x, a.k); }},
      {"lgamma(x)", {4, 16, 16}, [](In a) { return lgammal(a.x); }},
      {"lgamma_r(x, &e)", {4, 16, 16}, [](In a) { return lgammal(a.x); }},
      {"lgamma_r(x, &e), e", exact, [](In a) { return gamma_sign(a.x); }, has_no_gamma_sign},
      {"log(x)", {2, 3, 3}, [](In a) { return logl(a.x); }},
      {"log10(x)", {2, 3, 3}, [](In a) { return log10l(a.x); }},
      {"log1p(x)", {2, 2, 2}, [](In a) { return log1pl(a.x); }},
      {"log2(x)", {2, 3, 3}, [](In a) { return log2l(a.x); }},
      {"logb(x)", exact, [](In a) { return logbl(a.x); }},
      {"maxmag(x, y)", exact, [](In a) { return by_magnitude(a, fmaxl); }, are_zeros},
      {"minmag(x, y)", exact, [](In a) { return by_magnitude(a, fminl); }, are_zeros},
      {"modf(x, &r)", exact,
       [](In a) { return copysignl(std::isinf(a.x) ? 0 : fmodl(a.x, 1), a.x); }},
      {"modf(x, &r), r", exact, [](In a) { return truncl(a.x); }},
      {"nextafter(x, y)", exact, next_after},
      {"pow(x, y)", {4, 16, 16}, [](In a) { return powl(a.x, a.y); }},
      {"pown(x, k)", {4, 16, 16}, [](In a) { return powl(a.x, a.k); }},
      {"powr(x, y)", {4, 16, 16}, [](In a) { return power_of_positive(a.x, a.y); }},
      {"radians(x)", {2, 2, 2}, [](In a) { return a.x * pi / 180; }},
      {"remainder(x, y)", exact, [](In a) { return remainderl(a.x, a.y); }},
      {"remquo(x, y, &e)", exact, [](In a) { return remainderl(a.x, a.y); }},
      {"remquo(x, y, &e), e % 128", exact, quotient},
      {"rint(x)", exact, [](In a) { return rintl(a.x); }},
      {"rootn(x, k)", {4, 16, 16}, [](In a) { return root(a.x, a.k); }},
      {"round(x)", exact, [](In a) { return roundl(a.x); }},
      {"rsqrt(x)", {1, 2, 2}, [](In a) { return 1 / sqrtl(a.x); }},
      {"sign(x)", exact, [](In a) { return std::isnan(a.x) ? 0 : copysignl(a.x != 0, a.x); }},
      {"sin(x)", {2, 4, 4}, [](In a) { return sinl(a.x); }},
      {"sincos(x, &r)", {2, 4, 4}, [](In a) { return sinl(a.x); }},
      {"sincos(x, &r), r", {2, 4, 4}, [](In a) { return cosl(a.x); }},
      {"sinh(x)", {2, 4, 4}, [](In a) { return sinhl(a.x); }},
      {"sinpi(x)", {2, 4, 4}, [](In a) { return sin_pi(a.x); }},
      {"sqrt(x)", {0.5, 3, 0.5}, [](In a) { return sqrtl(a.x); }},
      {"tan(x)", {2, 5, 5}, [](In a) { return tanl(a.x); }},
      {"tanh(x)", {2, 5, 5}, [](In a) { return tanhl(a.x); }},
      {"tanpi(x)", {2, 6, 6}, [](In a) { return sin_pi(a.x) / cos_pi(a.x); }},
      {"tgamma(x)", {4, 16, 16}, [](In a) { return tgammal(a.x); }},
      {"trunc(x)", exact, [](In a) { return truncl(a.x); }},
  };

  std::vector<MathFunction> quick = {{"divide(x, y)", {}, [](In a) { return a.x / a.y; }},
                                     {"recip(x)", {}, [](In a) { return 1 / a.x; }}};
  for (const char* name : {"cos(", "exp(", "exp10(", "exp2(", "log(", "log10(", "log2(", "powr(",
                           "rsqrt(", "sin(", "sqrt(", "tan("})
    for (const MathFunction& function : functions)
      if (function.expression.starts_with(name))
        quick.push_back(function);
  for (const char* prefix : {"half_", "native_"})
    for (const MathFunction& function : quick)
      functions.push_back({prefix + function.expression,
                           {MathFunction::absent, 8192, MathFunction::absent},
                           function.reference});
  return functions;
}

} // namespace

const std::vector<MathFunction>& math_functions() {
  static const std::vector<MathFunction> functions = make_functions();
  return functions;
}

} // namespace clforge::test
