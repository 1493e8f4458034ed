// Index spaces, local memory, barriers and atomics.
/*!
[config]
clc_version_min: 12
clc_version_max: 12

[test]
name: one dimension with an offset
kernel_name: ids
global_size: 6
local_size: 2
global_offset: 10
arg_out: out buffer int4[6] 10 0 0 10  11 1 0 10  12 0 1 10  13 1 1 10  14 0 2 10  15 1 2 10

[test]
name: three dimensions
kernel_name: position
dimensions: 3
global_size: 6 4 10
local_size: 3 2 2
global_offset: 1 2 3
arg_out: out buffer int[240] range 0

[test]
name: the driver chooses the local size
kernel_name: position
dimensions: 2
global_size: 97 31
local_size: NULL
arg_out: out buffer int[3007] range 0

[test]
name: sizes
kernel_name: sizes
dimensions: 2
global_size: 6 4
local_size: 3 1
arg_in: dimension uint 0
arg_out: out buffer int8[1] 2  6 3 2  5 2 1  0

[test]
name: sizes of an unused dimension
kernel_name: sizes
dimensions: 2
global_size: 6 4
local_size: 3 1
arg_in: dimension uint 2
arg_out: out buffer int8[1] 2  1 1 1  0 0 0  0

[test]
name: sizes past the last dimension
kernel_name: sizes
dimensions: 2
global_size: 6 4
local_size: 3 1
arg_in: dimension uint 3
arg_out: out buffer int8[1] 2  1 1 1  0 0 0  0

[test]
name: local memory is a work-group's own
kernel_name: reverse_twice
global_size: 64
local_size: 16
arg_in: in buffer int[64] range 0
arg_in: given local int[16]
arg_out: out buffer int[64] range 0 step 2

[test]
name: barriers in a loop
kernel_name: sum
global_size: 64
local_size: 32
arg_in: in buffer int[64] range 1
arg_out: out buffer int[2] 528 1552

[test]
name: asynchronous copies
kernel_name: every_other
global_size: 8
local_size: 8
arg_in: in buffer int[16] range 0
arg_out: out buffer int[8] range 100 step 2

[test]
name: global atomics
kernel_name: global_atomics
global_size: 256
local_size: 16
arg_in: data buffer int[11] 0 0 0 0 1000 -1000 0 -1 0 0 0
arg_out: data buffer int[11] 32640 -32640 256 -256 -100 155 255 -256 0 77 1

[test]
name: local atomics
kernel_name: local_atomics
global_size: 32
local_size: 16
arg_out: out buffer int2[2] repeat 16 0xFFFF
!*/

kernel void ids(global int4* out) {
  out[get_global_id(0) - get_global_offset(0)] =
      (int4)(get_global_id(0), get_local_id(0), get_group_id(0), get_global_offset(0));
}

// The place comes from the global id, and the value from the work-group's.
kernel void position(global int* out) {
  size_t place = 0, value = 0;
  for (int d = 2; d >= 0; --d) {
    place = place * get_global_size(d) + get_global_id(d) - get_global_offset(d);
    value = value * get_num_groups(d) * get_local_size(d) + get_group_id(d) * get_local_size(d) +
            get_local_id(d);
  }
  out[place] = value;
}

kernel void sizes(uint dimension, global int8* out) {
  if (get_global_id(0) == 5 && get_global_id(1) == 3)
    *out = (int8)(get_work_dim(), get_global_size(dimension), get_local_size(dimension),
                  get_num_groups(dimension), get_global_id(dimension), get_local_id(dimension),
                  get_group_id(dimension), get_global_offset(dimension));
}

kernel void reverse_twice(global const int* in, local int* given, global int* out) {
  local int declared[16];
  const size_t i = get_local_id(0);
  given[i] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  declared[i] = given[15 - i];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = declared[15 - i] + given[i];
}

kernel void sum(global const int* in, global int* out) {
  local int sums[32];
  const size_t i = get_local_id(0);
  sums[i] = in[get_global_id(0)];
  for (size_t step = get_local_size(0) / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < step)
      sums[i] += sums[i + step];
  }
  if (i == 0)
    out[get_group_id(0)] = sums[0];
}

kernel void every_other(global const int* in, global int* out) {
  local int tile[8];
  event_t copy = async_work_group_strided_copy(tile, in, 8, 2, 0);
  wait_group_events(1, &copy);
  tile[get_local_id(0)] += 100;
  barrier(CLK_LOCAL_MEM_FENCE);
  copy = async_work_group_copy(out, tile, 8, 0);
  wait_group_events(1, &copy);
}

kernel void global_atomics(global int* data) {
  const int i = get_global_id(0);
  atomic_add(&data[0], i);
  atomic_sub(&data[1], i);
  atomic_inc(&data[2]);
  atomic_dec(&data[3]);
  atomic_min(&data[4], i - 100);
  atomic_max(&data[5], i - 100);
  atomic_or(&data[6], i);
  atomic_and(&data[7], ~i);
  atomic_xor(&data[8], i);
  if (atomic_cmpxchg(&data[9], 0, 77) == 0)
    atomic_inc(&data[10]);
}

// Each work-item must draw another ticket.
kernel void local_atomics(global int2* out) {
  local int tickets, drawn;
  if (get_local_id(0) == 0)
    tickets = drawn = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_or(&drawn, 1 << atomic_inc(&tickets));
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0)
    out[get_group_id(0)] = (int2)(tickets, drawn);
}
