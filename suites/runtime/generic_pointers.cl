// The generic address space, on an OpenCL C 3.0 device that claims it.
/*!
[config]
clc_version_min: 30
require_features: __opencl_c_generic_address_space

[test]
name: one function for three address spaces
arg_out: out buffer int[3] 1 2 3
!*/

void set(int* where, int value) {
  *where = value;
}

kernel void spaces(global int* out) {
  local int in_local;
  int in_private;
  set(out, 1);
  set(&in_local, 2);
  set(&in_private, 3);
  out[1] = in_local;
  out[2] = in_private;
}
