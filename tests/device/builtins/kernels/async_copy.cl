/*!
[config]
name: Async copies
clc_version_min: 30
build_options: -cl-std=CL3.0
dimensions: 2
global_size: 2 2 0
local_size: 2 2 0

[test]
name: there and back
kernel_name: there_and_back
arg_in: 0 buffer int[1] -1
arg_out: 0 buffer int[1] 0
arg_in: 1 buffer int[6] 1 2 3 4 5 6
arg_out: 1 buffer int[6] 1 30 40 50 60 6

[test]
name: strided
kernel_name: strided
arg_in: 0 buffer int[1] -1
arg_out: 0 buffer int[1] 0
arg_in: 1 buffer half[12] 0 1 2 3 4 5 6 7 8 9 10 11
arg_out: 1 buffer half[12] 0 0 2 3 3 5 6 6 8 9 9 11

[test]
name: three lanes take four
kernel_name: three_lanes_take_four
arg_in: 0 buffer int[1] -1
arg_out: 0 buffer int[1] 0
arg_in: 1 buffer float[12] 0 1 2 3 4 5 6 7 8 9 10 11
!*/

#include "check.h"

kernel void there_and_back(global int* line, global int* data) {
  local int tile[4];
  event_t event = async_work_group_copy(tile, data + 2, 2, 0);
  event = async_work_group_copy(tile + 2, data + 4, 2, event);
  wait_group_events(1, &event);
  const size_t id = get_local_linear_id();
  CHECK(tile[id] == id + 3);
  tile[id] *= 10;
  barrier(CLK_LOCAL_MEM_FENCE);
  event = async_work_group_copy(data + 1, tile, 4, 0);
  wait_group_events(1, &event);
  CHECK(data[4] == 60);
}

kernel void strided(global int* line, global half* data) {
  local half tile[4];
  prefetch(data, 12);
  event_t event = async_work_group_strided_copy(tile, data, 4, 3, 0);
  wait_group_events(1, &event);
  CHECK(tile[get_local_linear_id()] == 3 * get_local_linear_id());
  event = async_work_group_strided_copy(data + 1, tile, 4, 3, 0);
  wait_group_events(1, &event);
}

kernel void three_lanes_take_four(global int* line, global float3* data) {
  local float3 tile[2];
  event_t event = async_work_group_strided_copy(tile, data, 2, 2, 0);
  wait_group_events(1, &event);
  CHECK(all(tile[1] == (float3)(8, 9, 10)));
}
