// Math functions in float and double that replace libclc's: those of libm.h, and those in which the
// accuracy test finds libclc 22 at fault. Its fault is noted at each.

#include "common.h"

#include "device/builtins/libm.h"

#define NATIVE __attribute__((const))

#define UNARY_LANES(n, T, name)                                                                    \
  BUILTIN T##n name(T##n x) {                                                                      \
    RETURN_LANES(T, n, name(x[i]));                                                                \
  }
#define BINARY_LANES(n, T, Second, name)                                                           \
  BUILTIN T##n name(T##n x, Second##n y) {                                                         \
    RETURN_LANES(T, n, name(x[i], y[i]));                                                          \
  }

// Each defines a function of `x`, or of `x` and `y`, for every width.
#define UNARY(T, name, value)                                                                      \
  BUILTIN T name(T x) {                                                                            \
    return value;                                                                                  \
  }                                                                                                \
  EACH_VECTOR_WIDTH(UNARY_LANES, T, name)
#define BINARY(T, Second, name, value)                                                             \
  BUILTIN T name(T x, Second y) {                                                                  \
    return value;                                                                                  \
  }                                                                                                \
  EACH_VECTOR_WIDTH(BINARY_LANES, T, Second, name)

#define LIBM_UNARY(name)                                                                           \
  NATIVE float __clforge_##name##f(float x);                                                       \
  NATIVE double __clforge_##name(double x);                                                        \
  UNARY(float, name, __clforge_##name##f(x))                                                       \
  UNARY(double, name, __clforge_##name(x))
#define LIBM_BINARY_WITH(Float, Double, name)                                                      \
  NATIVE float __clforge_##name##f(float x, Float y);                                              \
  NATIVE double __clforge_##name(double x, Double y);                                              \
  BINARY(float, Float, name, __clforge_##name##f(x, y))                                            \
  BINARY(double, Double, name, __clforge_##name(x, y))
#define LIBM_BINARY(name) LIBM_BINARY_WITH(float, double, name)
CLFORGE_EACH_LIBM_UNARY(LIBM_UNARY)
CLFORGE_EACH_LIBM_BINARY(LIBM_BINARY)

// Overflows its exponent for subnormal numbers.
LIBM_BINARY_WITH(int, int, ldexp)

// Gives zeros and infinities of the wrong sign. `turn` is exact, and between -1 and 1.
HELPER double turn(double x) {
  return x - 2 * rint(x / 2);
}
HELPER double sin_pi(double x) {
  const double t = turn(x);
  return t == trunc(t) ? copysign(0.0, x) : sin(M_PI * (fabs(t) > 0.5 ? copysign(1.0, t) - t : t));
}
HELPER double cos_pi(double x) {
  return sin(M_PI * (0.5 - fabs(turn(x))));
}
UNARY(double, asinpi, asin(x) / M_PI)
UNARY(double, atanpi, atan(x) / M_PI)

// Overflows where it should underflow.
HELPER double power_of_positive(double x, double y) {
  const bool is_undefined = y == 0 ? x == 0 || isinf(x) : x == 1 && isinf(y);
  return x < 0 || isunordered(x, y) || is_undefined ? NAN : pow(fabs(x), y);
}

// Gives -INFINITY for -INFINITY, and loses digits near its roots.
NATIVE double __clforge_lgamma(double x);
#define GAMMA_SIGN(n, T)                                                                           \
  HELPER int##n gamma_sign(T##n x) {                                                               \
    return convert_int##n(x > 0                                 ? (T##n)1                          \
                          : x == floor(x)                       ? (T##n)0                          \
                          : floor(x) == 2 * floor(floor(x) / 2) ? (T##n)1                          \
                                                                : (T##n) - 1);                     \
  }
EACH_WIDTH(GAMMA_SIGN, float)
EACH_WIDTH(GAMMA_SIGN, double)

#define BY_VALUE(T)                                                                                \
  UNARY(T, sinpi, sin_pi(x))                                                                       \
  UNARY(T, cospi, cos_pi(x))                                                                       \
  UNARY(T, tanpi, sin_pi(x) / cos_pi(x))                                                           \
  UNARY(T, lgamma, __clforge_lgamma(x))                                                            \
  BINARY(T, T, powr, power_of_positive(x, y))
BY_VALUE(float)
BY_VALUE(double)

// `fract` and `fdim` get the sign of zero wrong, and `sign` keeps that of NaN. `sincos` is here to
// agree with `sin` and `cos`.
#define WITH_POINTER(space, n, T, below_one)                                                       \
  BUILTIN T##n sincos(T##n x, space T##n* cosine) {                                                \
    *cosine = cos(x);                                                                              \
    return sin(x);                                                                                 \
  }                                                                                                \
  BUILTIN T##n fract(T##n x, space T##n* whole) {                                                  \
    const T##n below = floor(x), part = x - below;                                                 \
    *whole = below;                                                                                \
    return x == 0 || isinf(x) ? copysign((T##n)0, x) : part > below_one ? below_one : part;        \
  }                                                                                                \
  BUILTIN T##n lgamma_r(T##n x, space int##n* sign) {                                              \
    *sign = gamma_sign(x);                                                                         \
    return lgamma(x);                                                                              \
  }
#define ANY_WIDTH(n, T, below_one)                                                                 \
  EACH_WRITABLE_SPACE(WITH_POINTER, n, T, below_one)                                               \
  BUILTIN T##n sign(T##n x) {                                                                      \
    return x > 0 ? (T##n)1 : x < 0 ? (T##n) - 1 : x == 0 ? x : 0;                                  \
  }                                                                                                \
  BUILTIN T##n fdim(T##n x, T##n y) {                                                              \
    return x <= y ? 0 : x - y;                                                                     \
  }
EACH_WIDTH(ANY_WIDTH, float, 0x1.fffffep-1f)
EACH_WIDTH(ANY_WIDTH, double, 0x1.fffffffffffffp-1)

#define ONE_EXPONENT(n, T)                                                                         \
  BUILTIN T##n ldexp(T##n x, int k) {                                                              \
    return ldexp(x, (int##n)k);                                                                    \
  }
EACH_VECTOR_WIDTH(ONE_EXPONENT, float)
EACH_VECTOR_WIDTH(ONE_EXPONENT, double)

// The fault here is glibc's: with a subnormal divisor, a zero can lose the sign of `x`.
NATIVE double __clforge_remainder(double x, double y);
HELPER double signed_remainder(double x, double y) {
  const double rest = __clforge_remainder(x, y);
  return rest == 0 ? copysign(0.0, x) : rest;
}
BINARY(float, float, remainder, signed_remainder(x, y))
BINARY(double, double, remainder, signed_remainder(x, y))

// Gives NaN for a subnormal divisor. Taking away a multiple of 128 keeps the quotient's last bits.
BUILTIN int __clforge_quotient(double x, double y) {
  const double divisor = fabs(y), rest = fmod(fabs(x), 128 * divisor);
  const int bits = convert_int_sat_rte(rest / divisor - remainder(rest, divisor) / divisor) & 127;
  return signbit(x) == signbit(y) ? bits : -bits;
}
#define QUOTIENT_LANES(n, T)                                                                       \
  BUILTIN int##n __clforge_quotient(T##n x, T##n y) {                                              \
    RETURN_LANES(int, n, __clforge_quotient((double)x[i], (double)y[i]));                          \
  }
EACH_VECTOR_WIDTH(QUOTIENT_LANES, float)
EACH_VECTOR_WIDTH(QUOTIENT_LANES, double)

#define REMQUO(space, n, T)                                                                        \
  BUILTIN T##n remquo(T##n x, T##n y, space int##n* quotient) {                                    \
    *quotient = __clforge_quotient(x, y);                                                          \
    return remainder(x, y);                                                                        \
  }
#define REMQUO_IN_EACH_SPACE(n, T) EACH_WRITABLE_SPACE(REMQUO, n, T)
EACH_WIDTH(REMQUO_IN_EACH_SPACE, float)
EACH_WIDTH(REMQUO_IN_EACH_SPACE, double)

// These flush subnormal results.
BINARY(float, int, rootn, rootn((double)x, y))
UNARY(float, half_exp, exp(x))
UNARY(float, half_exp2, exp2(x))
