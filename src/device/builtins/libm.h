#ifndef CLFORGE_BUILTINS_LIBM_H
#define CLFORGE_BUILTINS_LIBM_H

/* The builtins that are the C library's functions of the same name, in float and double. It is read
 * as C++ and as OpenCL C. A call costs the JIT nothing, where libclc's versions are hundreds of
 * instructions for each lane and read tables that a checker would have to follow.
 *
 * Not here: glibc's `cbrt` is off by up to 4 ulp where 2 are allowed, and its `remquo` gives 3 bits
 * of the quotient where 7 are needed. */

// clang-format off
#define CLFORGE_EACH_LIBM_UNARY(M) \
  M(acos) M(acosh) M(asin) M(asinh) M(atan) M(atanh) M(cos) M(cosh) M(erf) M(erfc) M(exp) M(exp2) \
  M(exp10) M(expm1) M(log) M(log10) M(log1p) M(log2) M(sin) M(sinh) M(tan) M(tanh) M(tgamma)
#define CLFORGE_EACH_LIBM_BINARY(M) M(atan2) M(fmod) M(hypot) M(nextafter) M(pow)
// clang-format on

#endif
