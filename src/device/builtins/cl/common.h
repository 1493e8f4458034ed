#ifndef CLFORGE_BUILTINS_COMMON_H
#define CLFORGE_BUILTINS_COMMON_H

/* What the builtins in OpenCL C share: macros that repeat a definition over types and widths.
 *
 * They are compiled without the generic address space. For NVPTX it has the same number and the
 * same mangled name as the private one, so an overload for `private` serves both. */

#include <opencl-c.h>

#include "device/builtins/abi.h"

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL FP_CONTRACT OFF

#define BUILTIN __attribute__((overloadable))
#define HELPER static inline __attribute__((overloadable, always_inline))

#define ITEM __clforge_work_item()

/* Each calls the macro M with one more first argument. The width of a scalar is empty. */
// clang-format off
#define EACH_VECTOR_WIDTH(M, ...) \
  M(2, __VA_ARGS__) M(3, __VA_ARGS__) M(4, __VA_ARGS__) M(8, __VA_ARGS__) M(16, __VA_ARGS__)
#define EACH_WIDTH(M, ...) M(, __VA_ARGS__) EACH_VECTOR_WIDTH(M, __VA_ARGS__)
#define EACH_WRITABLE_SPACE(M, ...) \
  M(private, __VA_ARGS__) M(global, __VA_ARGS__) M(local, __VA_ARGS__)
#define EACH_WIDE_INTEGER(M, ...) \
  M(int, __VA_ARGS__) M(uint, __VA_ARGS__) M(long, __VA_ARGS__) M(ulong, __VA_ARGS__)
#define EACH_INTEGER(M, ...) \
  M(char, __VA_ARGS__) M(uchar, __VA_ARGS__) M(short, __VA_ARGS__) M(ushort, __VA_ARGS__) \
  EACH_WIDE_INTEGER(M, __VA_ARGS__)
#define EACH_REAL(M, ...) M(half, __VA_ARGS__) M(float, __VA_ARGS__) M(double, __VA_ARGS__)
// clang-format on

/* The body of a vector function whose lane `i` is `value`. */
#define RETURN_LANES(type, n, value)                                                               \
  type##n result = 0;                                                                              \
  _Pragma("unroll") for (int i = 0; i < n; ++i) result[i] = value;                                 \
  return result

/* `widen` and `narrow` convert between half and float of any width. */
#define CONVERT_HALVES(n, _)                                                                       \
  HELPER float##n widen(half##n x) {                                                               \
    return __builtin_convertvector(x, float##n);                                                   \
  }                                                                                                \
  HELPER half##n narrow(float##n x) {                                                              \
    return __builtin_convertvector(x, half##n);                                                    \
  }
EACH_VECTOR_WIDTH(CONVERT_HALVES, )
HELPER float widen(half x) {
  return x;
}
HELPER half narrow(float x) {
  return x;
}

#endif
