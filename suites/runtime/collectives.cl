// Work-group functions, on an OpenCL C 3.0 device that claims them.
/*!
[config]
clc_version_min: 30
require_features: __opencl_c_work_group_collective_functions

[test]
name: reduce, scan, broadcast and vote
global_size: 4
local_size: 4
arg_in: in buffer int[4] 1 2 3 4
arg_out: out buffer int4[4] 10 0 3 1  10 1 3 1  10 3 3 1  10 6 3 1
!*/

kernel void collect(global const int* in, global int4* out) {
  const int own = in[get_global_id(0)];
  int4 result;
  result.x = work_group_reduce_add(own);
  result.y = work_group_scan_exclusive_add(own);
  result.z = work_group_broadcast(own, 2);
  result.w = work_group_any(own == 4) && !work_group_all(own == 4);
  out[get_global_id(0)] = result;
}
