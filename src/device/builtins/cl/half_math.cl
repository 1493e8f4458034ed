// The math, common, geometric and relational functions of cl_khr_fp16. Nearly all compute in float
// and round once more, which for `sqrt` and `fdim` is still the correctly rounded result: a float
// has more than twice a half's digits.

#include "common.h"

#define UNARY(n, name)                                                                             \
  BUILTIN half##n name(half##n x) {                                                                \
    return narrow(name(widen(x)));                                                                 \
  }
#define BINARY(n, name)                                                                            \
  BUILTIN half##n name(half##n x, half##n y) {                                                     \
    return narrow(name(widen(x), widen(y)));                                                       \
  }
#define TERNARY(n, name)                                                                           \
  BUILTIN half##n name(half##n x, half##n y, half##n z) {                                          \
    return narrow(name(widen(x), widen(y), widen(z)));                                             \
  }
#define WITH_INT(n, name)                                                                          \
  BUILTIN half##n name(half##n x, int##n k) {                                                      \
    return narrow(name(widen(x), k));                                                              \
  }

// clang-format off
#define THROUGH_FLOAT(n, _) \
  UNARY(n, acos) UNARY(n, acosh) UNARY(n, acospi) UNARY(n, asin) UNARY(n, asinh) UNARY(n, asinpi) \
  UNARY(n, atan) UNARY(n, atanh) UNARY(n, atanpi) UNARY(n, cbrt) UNARY(n, ceil) UNARY(n, cos) \
  UNARY(n, cosh) UNARY(n, cospi) UNARY(n, degrees) UNARY(n, erf) UNARY(n, erfc) UNARY(n, exp) \
  UNARY(n, exp10) UNARY(n, exp2) UNARY(n, expm1) UNARY(n, fabs) UNARY(n, floor) UNARY(n, lgamma) \
  UNARY(n, log) UNARY(n, log10) UNARY(n, log1p) UNARY(n, log2) UNARY(n, logb) UNARY(n, radians) \
  UNARY(n, rint) UNARY(n, round) UNARY(n, rsqrt) UNARY(n, sign) UNARY(n, sin) UNARY(n, sinh) \
  UNARY(n, sinpi) UNARY(n, sqrt) UNARY(n, tan) UNARY(n, tanh) UNARY(n, tanpi) UNARY(n, tgamma) \
  UNARY(n, trunc) \
  BINARY(n, atan2) BINARY(n, atan2pi) BINARY(n, copysign) BINARY(n, fdim) BINARY(n, fmax) \
  BINARY(n, fmin) BINARY(n, fmod) BINARY(n, hypot) BINARY(n, max) BINARY(n, maxmag) BINARY(n, min) \
  BINARY(n, minmag) BINARY(n, pow) BINARY(n, powr) BINARY(n, remainder) BINARY(n, step) \
  TERNARY(n, clamp) TERNARY(n, mad) TERNARY(n, mix) TERNARY(n, smoothstep) \
  WITH_INT(n, ldexp) WITH_INT(n, pown) WITH_INT(n, rootn)
// clang-format on
EACH_WIDTH(THROUGH_FLOAT, )

// In float, the sum could be rounded onto a tie between two halves.
BUILTIN half fma(half x, half y, half z) {
  return (double)x * (double)y + (double)z;
}

BUILTIN half nextafter(half x, half y) {
  if (isnan(x) || isnan(y))
    return x + y;
  if (x == y)
    return y;
  if (x == 0)
    return copysign(0x1p-24h, y);
  return as_half((short)(as_short(x) + ((x < y) == (x > 0) ? 1 : -1)));
}

#define ANY_WIDTH(n, _)                                                                            \
  BUILTIN int##n ilogb(half##n x) {                                                                \
    return ilogb(widen(x));                                                                        \
  }                                                                                                \
  BUILTIN half##n nan(ushort##n code) {                                                            \
    return as_half##n((ushort##n)(code & (ushort)0x1ff | (ushort)0x7e00));                         \
  }
EACH_WIDTH(ANY_WIDTH, )

#define VECTORS_ONLY(n, _)                                                                         \
  BUILTIN half##n fma(half##n x, half##n y, half##n z) {                                           \
    RETURN_LANES(half, n, fma(x[i], y[i], z[i]));                                                  \
  }                                                                                                \
  BUILTIN half##n nextafter(half##n x, half##n y) {                                                \
    RETURN_LANES(half, n, nextafter(x[i], y[i]));                                                  \
  }                                                                                                \
  BUILTIN half##n fmax(half##n x, half y) {                                                        \
    return fmax(x, (half##n)y);                                                                    \
  }                                                                                                \
  BUILTIN half##n fmin(half##n x, half y) {                                                        \
    return fmin(x, (half##n)y);                                                                    \
  }                                                                                                \
  BUILTIN half##n max(half##n x, half y) {                                                         \
    return max(x, (half##n)y);                                                                     \
  }                                                                                                \
  BUILTIN half##n min(half##n x, half y) {                                                         \
    return min(x, (half##n)y);                                                                     \
  }                                                                                                \
  BUILTIN half##n ldexp(half##n x, int k) {                                                        \
    return ldexp(x, (int##n)k);                                                                    \
  }                                                                                                \
  BUILTIN half##n clamp(half##n x, half low, half high) {                                          \
    return clamp(x, (half##n)low, (half##n)high);                                                  \
  }                                                                                                \
  BUILTIN half##n mix(half##n x, half##n y, half a) {                                              \
    return mix(x, y, (half##n)a);                                                                  \
  }                                                                                                \
  BUILTIN half##n step(half edge, half##n x) {                                                     \
    return step((half##n)edge, x);                                                                 \
  }                                                                                                \
  BUILTIN half##n smoothstep(half low, half high, half##n x) {                                     \
    return smoothstep((half##n)low, (half##n)high, x);                                             \
  }
EACH_VECTOR_WIDTH(VECTORS_ONLY, )

// `fract` stays below 1, where rounding could take it.
#define WITH_POINTER(space, n)                                                                     \
  BUILTIN half##n frexp(half##n x, space int##n* exponent) {                                       \
    return narrow(frexp(widen(x), exponent));                                                      \
  }                                                                                                \
  BUILTIN half##n lgamma_r(half##n x, space int##n* sign) {                                        \
    return narrow(lgamma_r(widen(x), sign));                                                       \
  }                                                                                                \
  BUILTIN half##n remquo(half##n x, half##n y, space int##n* quotient) {                           \
    return narrow(remquo(widen(x), widen(y), quotient));                                           \
  }                                                                                                \
  BUILTIN half##n sincos(half##n x, space half##n* cosine) {                                       \
    *cosine = cos(x);                                                                              \
    return sin(x);                                                                                 \
  }                                                                                                \
  BUILTIN half##n modf(half##n x, space half##n* whole) {                                          \
    float##n wide;                                                                                 \
    const float##n part = modf(widen(x), &wide);                                                   \
    *whole = narrow(wide);                                                                         \
    return narrow(part);                                                                           \
  }                                                                                                \
  BUILTIN half##n fract(half##n x, space half##n* whole) {                                         \
    float##n wide;                                                                                 \
    const float##n part = fract(widen(x), &wide);                                                  \
    *whole = narrow(wide);                                                                         \
    return narrow(part > 0x1.ffcp-1f ? 0x1.ffcp-1f : part);                                        \
  }
#define IN_EACH_SPACE(n, _) EACH_WRITABLE_SPACE(WITH_POINTER, n)
EACH_WIDTH(IN_EACH_SPACE, )

#define GEOMETRIC(n)                                                                               \
  UNARY(n, normalize)                                                                              \
  BUILTIN half length(half##n p) {                                                                 \
    return length(widen(p));                                                                       \
  }                                                                                                \
  BUILTIN half dot(half##n p, half##n q) {                                                         \
    return dot(widen(p), widen(q));                                                                \
  }                                                                                                \
  BUILTIN half distance(half##n p, half##n q) {                                                    \
    return distance(widen(p), widen(q));                                                           \
  }
GEOMETRIC()
GEOMETRIC(2)
GEOMETRIC(3)
GEOMETRIC(4)
BINARY(3, cross)
BINARY(4, cross)

#define TEST(n, Truth, name)                                                                       \
  BUILTIN Truth##n name(half##n x) {                                                               \
    return convert_##Truth##n(name(widen(x)));                                                     \
  }
#define COMPARE(n, Truth, name)                                                                    \
  BUILTIN Truth##n name(half##n x, half##n y) {                                                    \
    return convert_##Truth##n(name(widen(x), widen(y)));                                           \
  }

// clang-format off
#define RELATIONAL(n, Truth) \
  TEST(n, Truth, isfinite) TEST(n, Truth, isinf) TEST(n, Truth, isnan) TEST(n, Truth, signbit) \
  COMPARE(n, Truth, isequal) COMPARE(n, Truth, isnotequal) COMPARE(n, Truth, isgreater) \
  COMPARE(n, Truth, isgreaterequal) COMPARE(n, Truth, isless) COMPARE(n, Truth, islessequal) \
  COMPARE(n, Truth, islessgreater) COMPARE(n, Truth, isordered) COMPARE(n, Truth, isunordered) \
  BUILTIN Truth##n isnormal(half##n x) { return fabs(x) >= HALF_MIN && fabs(x) <= HALF_MAX; }
// clang-format on
RELATIONAL(, int)
EACH_VECTOR_WIDTH(RELATIONAL, short)
