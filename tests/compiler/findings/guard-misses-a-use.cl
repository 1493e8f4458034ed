#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
static double twice(double x) { return x + x; }
#endif

kernel void k(global double* out) {} // expect: unguarded-feature
