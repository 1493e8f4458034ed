// The functions of cl_khr_fp16 that convert, move or pick halves. Those that leave the bits alone
// are libclc's for ushort.

#include "common.h"

#define EACH_ROUNDING(M, ...)                                                                      \
  M(, __VA_ARGS__)                                                                                 \
  M(_rte, __VA_ARGS__) M(_rtz, __VA_ARGS__) M(_rtp, __VA_ARGS__) M(_rtn, __VA_ARGS__)

// Each rounding is to the nearest half, and then one step back if that went the wrong way.
#define TO_HALF(T)                                                                                 \
  HELPER half to_half(T x) {                                                                       \
    return x;                                                                                      \
  }                                                                                                \
  HELPER half to_half_rte(T x) {                                                                   \
    return x;                                                                                      \
  }                                                                                                \
  HELPER half to_half_rtp(T x) {                                                                   \
    return (half)x < x ? nextafter((half)x, (half)INFINITY) : (half)x;                             \
  }                                                                                                \
  HELPER half to_half_rtn(T x) {                                                                   \
    return -to_half_rtp(-x);                                                                       \
  }                                                                                                \
  HELPER half to_half_rtz(T x) {                                                                   \
    return x < 0 ? to_half_rtp(x) : to_half_rtn(x);                                                \
  }
TO_HALF(float)
TO_HALF(double)

#define LANES_TO_HALF(n, rounding, T)                                                              \
  BUILTIN half##n convert_half##n##rounding(T##n x) {                                              \
    RETURN_LANES(half, n, convert_half##rounding(x[i]));                                           \
  }
#define REAL_TO_HALF(rounding, T)                                                                  \
  BUILTIN half convert_half##rounding(T x) {                                                       \
    return to_half##rounding(x);                                                                   \
  }                                                                                                \
  EACH_VECTOR_WIDTH(LANES_TO_HALF, rounding, T)
EACH_ROUNDING(REAL_TO_HALF, float)
EACH_ROUNDING(REAL_TO_HALF, double)

#define FROM_HALF(suffix, n, T)                                                                    \
  BUILTIN T##n convert_##T##n##suffix(half##n x) {                                                 \
    return convert_##T##n##suffix(widen(x));                                                       \
  }
#define FROM_HALF_SATURATED(rounding, n, T) FROM_HALF(_sat##rounding, n, T)
#define HALF_TO_HALF(rounding, n)                                                                  \
  BUILTIN half##n convert_half##n##rounding(half##n x) {                                           \
    return x;                                                                                      \
  }
// A float holds exactly each integer that does not overflow a half.
#define INTEGER_TO_HALF(rounding, n, T)                                                            \
  BUILTIN half##n convert_half##n##rounding(T##n x) {                                              \
    return convert_half##n##rounding(convert_float##n(x));                                         \
  }

#define WITH_INTEGER(T, n)                                                                         \
  EACH_ROUNDING(FROM_HALF, n, T)                                                                   \
  EACH_ROUNDING(FROM_HALF_SATURATED, n, T)                                                         \
  EACH_ROUNDING(INTEGER_TO_HALF, n, T)
#define WITH_REAL(T, n) EACH_ROUNDING(FROM_HALF, n, T)
#define CONVERSIONS(n, _)                                                                          \
  EACH_ROUNDING(HALF_TO_HALF, n)                                                                   \
  WITH_REAL(float, n) WITH_REAL(double, n) EACH_INTEGER(WITH_INTEGER, n)
EACH_WIDTH(CONVERSIONS, )

#define LOAD(space, n)                                                                             \
  BUILTIN half##n vload##n(size_t offset, const space half* p) {                                   \
    return as_half##n(vload##n(offset, (const space ushort*)p));                                   \
  }
#define STORE(space, n)                                                                            \
  BUILTIN void vstore##n(half##n x, size_t offset, space half* p) {                                \
    vstore##n(as_ushort##n(x), offset, (space ushort*)p);                                          \
  }
#define LOAD_AND_STORE(n, _)                                                                       \
  LOAD(constant, n) EACH_WRITABLE_SPACE(LOAD, n) EACH_WRITABLE_SPACE(STORE, n)
EACH_VECTOR_WIDTH(LOAD_AND_STORE, )

// libclc 22 rounds to zero what is far below the least half, even when told to round away from it.
#define STORE_ROUNDED(space, rounding, T)                                                          \
  BUILTIN void vstore_half##rounding(T x, size_t offset, space half* p) {                          \
    p[offset] = convert_half##rounding(x);                                                         \
  }                                                                                                \
  EACH_VECTOR_WIDTH(STORE_LANES_ROUNDED, space, rounding, T)
#define STORE_LANES_ROUNDED(n, space, rounding, T)                                                 \
  BUILTIN void vstore_half##n##rounding(T##n x, size_t offset, space half* p) {                    \
    vstore##n(convert_half##n##rounding(x), offset, p);                                            \
  }                                                                                                \
  BUILTIN void vstorea_half##n##rounding(T##n x, size_t offset, space half* p) {                   \
    if (n == 3)                                                                                    \
      vstore_half##n##rounding(x, 0, p + 4 * offset);                                              \
    else                                                                                           \
      ((space half##n*)p)[offset] = convert_half##n##rounding(x);                                  \
  }
EACH_WRITABLE_SPACE(STORE_ROUNDED, _rtp, float)
EACH_WRITABLE_SPACE(STORE_ROUNDED, _rtn, float)
EACH_WRITABLE_SPACE(STORE_ROUNDED, _rtp, double)
EACH_WRITABLE_SPACE(STORE_ROUNDED, _rtn, double)

#define PICK(n, name, Selector)                                                                    \
  BUILTIN half##n name(half##n x, half##n y, Selector##n which) {                                  \
    return as_half##n(name(as_ushort##n(x), as_ushort##n(y), as_ushort##n(which)));                \
  }
EACH_WIDTH(PICK, select, short)
EACH_WIDTH(PICK, select, ushort)
EACH_WIDTH(PICK, bitselect, half)

#define SHUFFLE(n, m)                                                                              \
  BUILTIN half##n shuffle(half##m x, ushort##n mask) {                                             \
    return as_half##n(shuffle(as_ushort##m(x), mask));                                             \
  }                                                                                                \
  BUILTIN half##n shuffle2(half##m x, half##m y, ushort##n mask) {                                 \
    return as_half##n(shuffle2(as_ushort##m(x), as_ushort##m(y), mask));                           \
  }
#define SHUFFLE_FROM(m) SHUFFLE(2, m) SHUFFLE(4, m) SHUFFLE(8, m) SHUFFLE(16, m)
SHUFFLE_FROM(2)
SHUFFLE_FROM(4)
SHUFFLE_FROM(8)
SHUFFLE_FROM(16)

#define PREFETCH(n, _)                                                                             \
  BUILTIN void prefetch(const global half##n* p, size_t count) {}
EACH_WIDTH(PREFETCH, )
