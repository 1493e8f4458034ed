/*!
[config]
name: Half functions that the accuracy sweep leaves out
clc_version_min: 30
build_options: -cl-std=CL3.0
dimensions: 1
global_size: 1 0 0

[test]
name: common
kernel_name: common
arg_in: 0 buffer int[1] -1
arg_out: 0 buffer int[1] 0

[test]
name: geometric
kernel_name: geometric
arg_in: 0 buffer int[1] -1
arg_out: 0 buffer int[1] 0

[test]
name: relational
kernel_name: relational
arg_in: 0 buffer int[1] -1
arg_out: 0 buffer int[1] 0

[test]
name: data
kernel_name: data
arg_in: 0 buffer int[1] -1
arg_out: 0 buffer int[1] 0
arg_in: 1 buffer half[8] 0 1 2 3 4 5 6 7
arg_out: 1 buffer half[8] 0 1 2 3 5 4 3 7
!*/

#include "check.h"

kernel void common(global int* line) {
  const half3 v = (half3)(-2, 0.5h, 4);
  CHECK(all(clamp(v, 0.h, 1.h) == (half3)(0, 0.5h, 1)) && clamp(3.h, 0.h, 1.h) == 1);
  CHECK(all(max(v, 1.h) == (half3)(1, 1, 4)) && all(min(v, 1.h) == (half3)(-2, 0.5h, 1)));
  CHECK(all(fmax(v, 1.h) == (half3)(1, 1, 4)) && all(fmin(v, 1.h) == (half3)(-2, 0.5h, 1)));
  CHECK(all(mix(v, (half3)2, 0.25h) == (half3)(-1, 0.875h, 3.5h)));
  CHECK(all(step(0.5h, v) == (half3)(0, 1, 1)) &&
        all(smoothstep(0.h, 1.h, v) == (half3)(0, 0.5h, 1)));
  CHECK(all(ldexp(v, 2) == 4 * v) && mad(2.h, 3.h, 4.h) == 10);
  CHECK(all(isnan(nan((ushort2)(0, 0xffff)))));
}

kernel void geometric(global int* line) {
  CHECK(length((half2)(3000, 4000)) == 5000 && distance((half3)(1, 2, 2), (half3)0) == 3);
  CHECK(dot((half4)(1, 2, 3, 4), (half4)2) == 20 && normalize(-3.h) == -1);
  CHECK(all(normalize((half4)HALF_MAX) == 0.5h));
  CHECK(all(cross((half3)(1, 2, 3), (half3)(4, 5, 6)) == (half3)(-3, 6, -3)));
}

kernel void relational(global int* line) {
  const half4 v = (half4)(-HALF_MIN, HALF_MIN / 2, INFINITY, NAN);
  CHECK(all(isnormal(v) == (short4)(-1, 0, 0, 0)) && isnormal(v.x) == 1 && isnormal(v.y) == 0);
  CHECK(all(isfinite(v) == (short4)(-1, -1, 0, 0)) && all(isinf(v) == (short4)(0, 0, -1, 0)));
  CHECK(all(signbit(v.xy) == (short2)(-1, 0)) && signbit(-0.h) == 1 && isnan(v.w) == 1);
  CHECK(all(isless(v, v.yzxw) == (short4)(-1, -1, 0, 0)) && isnotequal(v.w, v.w) == 1);
  CHECK(all(isunordered(v, v) == (short4)(0, 0, 0, -1)) && isgreaterequal(v.z, v.z) == 1);
}

kernel void data(global int* line, global half* memory) {
  const half4 v = vload4(0, memory);
  vstore3(vload3(1, memory).zyx, 1, memory + 1);
  CHECK(all(select(v, -v, (short4)(0, -1, 1, SHRT_MIN)) == (half4)(0, -1, 2, -3)));
  CHECK(select(1.h, 2.h, (ushort)1) == 2 && bitselect(1.h, -2.h, -0.h) == -1);
  CHECK(all(shuffle(v, (ushort2)(3, 5)) == (half2)(3, 1)));
  CHECK(all(shuffle2(v, -v, (ushort2)(2, 7)) == (half2)(2, -3)));
}
