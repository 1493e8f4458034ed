#ifdef cl_khr_fp64
typedef double real;
#else
typedef float real;
#endif

#if !defined(cl_khr_int64_base_atomics)
#error "this program needs 64-bit atomics"
#endif

#ifndef __IMAGE_SUPPORT__
#error "the default profile has images"
#endif

#if defined(__SPIR__) || __OPENCL_C_VERSION__ != 120 || __OPENCL_VERSION__ != 300
#error "the macros are the device's, not those of Clang's target"
#endif

kernel void k(global real* out, global long* counter, read_only image2d_t image) {
  out[atom_inc(counter)] = read_imagef(image, (int2)0).x;
}
