// Math functions in float and double that replace libclc's. libm.h says why.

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

#define UNARY(T, name, symbol)                                                                     \
  NATIVE T symbol(T x);                                                                            \
  BUILTIN T name(T x) {                                                                            \
    return symbol(x);                                                                              \
  }                                                                                                \
  EACH_VECTOR_WIDTH(UNARY_LANES, T, name)
#define BINARY(T, name, symbol)                                                                    \
  NATIVE T symbol(T x, T y);                                                                       \
  BUILTIN T name(T x, T y) {                                                                       \
    return symbol(x, y);                                                                           \
  }                                                                                                \
  EACH_VECTOR_WIDTH(BINARY_LANES, T, T, name)

#define LIBM_UNARY(name)                                                                           \
  UNARY(float, name, __clforge_##name##f) UNARY(double, name, __clforge_##name)
#define LIBM_BINARY(name)                                                                          \
  BINARY(float, name, __clforge_##name##f) BINARY(double, name, __clforge_##name)
CLFORGE_EACH_LIBM_UNARY(LIBM_UNARY)
CLFORGE_EACH_LIBM_BINARY(LIBM_BINARY)

#define SINCOS(space, n, T)                                                                        \
  BUILTIN T##n sincos(T##n x, space T##n* cosine) {                                                \
    *cosine = cos(x);                                                                              \
    return sin(x);                                                                                 \
  }
#define SINCOS_IN_EACH_SPACE(n, T) EACH_WRITABLE_SPACE(SINCOS, n, T)
EACH_WIDTH(SINCOS_IN_EACH_SPACE, float)
EACH_WIDTH(SINCOS_IN_EACH_SPACE, double)
