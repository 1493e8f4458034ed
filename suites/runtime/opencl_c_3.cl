// What every OpenCL C 3.0 compiler has.
/*!
[config]
api_version_min: 3.0
clc_version_min: 30

[test]
name: linear ids
kernel_name: linear_ids
dimensions: 2
global_size: 4 2
local_size: 2 2
global_offset: 5 7
arg_out: out buffer int[8] 0 1 0 1 2 3 2 3

[test]
name: relaxed atomics
kernel_name: count
global_size: 32
local_size: 16
arg_out: out buffer int[2] repeat 120

[test]
name: ctz
kernel_name: trailing_zeros
arg_in: data buffer int4[1] 0 1 40 -2147483648
arg_out: data buffer int4[1] 32 0 3 31
!*/

kernel void linear_ids(global int* out) {
  out[get_global_linear_id()] = get_local_linear_id();
}

kernel void count(global int* out) {
  local atomic_int total;
  if (get_local_id(0) == 0)
    atomic_init(&total, 0);
  work_group_barrier(CLK_LOCAL_MEM_FENCE);
  atomic_fetch_add_explicit(&total, (int)get_local_id(0), memory_order_relaxed,
                            memory_scope_work_group);
  work_group_barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0)
    out[get_group_id(0)] =
        atomic_load_explicit(&total, memory_order_relaxed, memory_scope_work_group);
}

kernel void trailing_zeros(global int4* data) {
  *data = ctz(*data);
}
