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

// `fract` loses the sign of zero, and `sign` keeps that of NaN. `sincos` is here to agree with
// `sin` and `cos`.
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
  }
EACH_WIDTH(ANY_WIDTH, float, 0x1.fffffep-1f)
EACH_WIDTH(ANY_WIDTH, double, 0x1.fffffffffffffp-1)

#define ONE_EXPONENT(n, T)                                                                         \
  BUILTIN T##n ldexp(T##n x, int k) {                                                              \
    return ldexp(x, (int##n)k);                                                                    \
  }
EACH_VECTOR_WIDTH(ONE_EXPONENT, float)
EACH_VECTOR_WIDTH(ONE_EXPONENT, double)

// These mishandle subnormal floats.
BINARY(float, int, rootn, rootn((double)x, y))

#define REMQUO(space, n)                                                                           \
  BUILTIN float##n remquo(float##n x, float##n y, space int##n* quotient) {                        \
    return convert_float##n(remquo(convert_double##n(x), convert_double##n(y), quotient));         \
  }
#define FULL_PRECISION(n, name)                                                                    \
  BUILTIN float##n half_##name(float##n x) {                                                       \
    return name(x);                                                                                \
  }
#define FLOAT_ONLY(n, _)                                                                           \
  EACH_WRITABLE_SPACE(REMQUO, n)                                                                   \
  FULL_PRECISION(n, exp) FULL_PRECISION(n, exp2) FULL_PRECISION(n, exp10)
EACH_WIDTH(FLOAT_ONLY, )
