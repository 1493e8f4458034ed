/*!
[config]
name: Geometric functions at the ends of the range
dimensions: 1
global_size: 1 0 0

[test]
name: no needless overflow or underflow
kernel_name: extremes
arg_in: 0 buffer int[1] -1
arg_out: 0 buffer int[1] 0
!*/

#include "check.h"

#define CHECK_SCALED(T, scale)                                                                     \
  CHECK(length((T##2)(3, 4) * scale) == 5 * scale);                                                \
  CHECK(distance((T##3)(1, 2, 2) * scale, (T##3)0) == 3 * scale);                                  \
  CHECK(all(normalize((T##4)scale) == (T)0.5))

#define CHECK_SPECIAL(T)                                                                           \
  CHECK(all(normalize((T##3)0) == 0) && all(isnan(normalize((T##2)(NAN, 1)))));                    \
  CHECK(all(normalize((T##3)(-INFINITY, 1, 2)) == (T##3)(-1, 0, 0)))

kernel void extremes(global int* line) {
  CHECK_SCALED(float, 0x1p125f);
  CHECK_SCALED(float, 0x1p-125f);
  CHECK_SCALED(float, 0x1p-149f);
  CHECK_SCALED(double, 0x1p1021);
  CHECK_SCALED(double, 0x1p-1021);
  CHECK_SCALED(double, 0x1p-1074);
  CHECK_SPECIAL(float);
  CHECK_SPECIAL(double);
}
