/*!
# A kernel with its tests above it.
[config]
global_size: 4

[test]
name: by hand
arg_in:  a float 2
arg_in:  x buffer float[4]  1  2  3  4
arg_in:  y buffer float[4] 10 20 30 40
arg_out: y buffer float[4] 12 24 36 48

[test]
name: a million elements
global_size: 1048576
local_size: 64
arg_in:  a float 0.5
arg_in:  x buffer float[1048576] range 0
arg_in:  y buffer float[1048576] repeat 1
arg_out: y buffer float[1048576] range 1 step 0.5 tolerance 1 ulp

[test]
name: a factor of zero changes nothing
global_size: 256
arg_in:  a float 0
arg_in:  x buffer float[256] random -100 100
arg_in:  y buffer float[256] random seed 7
arg_out: y buffer float[256] random seed 7
!*/
kernel void saxpy(float a, global const float* x, global float* y) {
  size_t i = get_global_id(0);
  y[i] = a * x[i] + y[i];
}
