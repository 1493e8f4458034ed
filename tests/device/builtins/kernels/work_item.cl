/*!
[config]
name: Work-item functions and address spaces
clc_version_min: 30
build_options: -cl-std=CL3.0
dimensions: 3
global_size: 12 5 4
local_size: 8 3 2
global_offset: 100 200 300

[test]
name: ids in a non uniform range
kernel_name: ids_in_a_non_uniform_range
arg_in: 0 buffer int[1] -1
arg_out: 0 buffer int[1] 0

[test]
name: sub group ids
kernel_name: sub_group_ids
arg_in: 0 buffer int[1] -1
arg_out: 0 buffer int[1] 0

[test]
name: generic pointers
kernel_name: generic_pointers
arg_in: 0 buffer int[1] -1
arg_out: 0 buffer int[1] 0
arg_in: 1 buffer int[4] NULL
!*/

#include "check.h"

kernel void ids_in_a_non_uniform_range(global int* line) {
  const size_t total[] = {12, 5, 4}, enqueued[] = {8, 3, 2};
  for (uint d = 0; d < 3; ++d) {
    const size_t id = get_global_id(d) - 100 * (d + 1);
    CHECK(get_global_offset(d) == 100 * (d + 1) && get_global_size(d) == total[d] && id < total[d]);
    CHECK(get_group_id(d) == id / enqueued[d] && get_local_id(d) == id % enqueued[d]);
    CHECK(get_num_groups(d) == 2 && get_enqueued_local_size(d) == enqueued[d]);
    CHECK(get_local_size(d) == (get_group_id(d) == 0 ? enqueued[d] : total[d] - enqueued[d]));
  }
  CHECK(get_work_dim() == 3);
  CHECK(get_global_linear_id() ==
        (get_global_id(2) - 300) * 60 + (get_global_id(1) - 200) * 12 + get_global_id(0) - 100);
  CHECK(get_global_id(3) == 0 && get_local_id(-1) == 0 && get_group_id(3) == 0);
  CHECK(get_global_size(3) == 1 && get_local_size(3) == 1 && get_num_groups(3) == 1);
}

kernel void sub_group_ids(global int* line) {
  const uint size = get_local_size(0) * get_local_size(1) * get_local_size(2);
  CHECK(get_max_sub_group_size() == 32 && get_enqueued_num_sub_groups() == 2);
  CHECK(get_num_sub_groups() == (size == 48 ? 2 : 1));
  CHECK(get_sub_group_size() == (size != 48 ? size : get_sub_group_id() == 0 ? 32 : 16));
  CHECK(get_sub_group_id() * 32 + get_sub_group_local_id() == get_local_linear_id());
}

// A bit for each space that claims the pointer.
int spaces(int* p) {
  return (to_global(p) == p) | (to_local(p) == p) << 1 | (to_private(p) == p) << 2;
}

kernel void generic_pointers(global int* line, local int* argument) {
  local int shared[4];
  int own[4];
  CHECK(spaces(line) == 1 && spaces(shared + 3) == 2 && spaces(argument) == 2 && spaces(own) == 4);
  barrier(CLK_LOCAL_MEM_FENCE);
  CHECK(spaces(own + 3) == 4 && spaces(NULL) == 7);
  CHECK(get_fence((int*)line) == CLK_GLOBAL_MEM_FENCE &&
        get_fence((int*)shared) == CLK_LOCAL_MEM_FENCE);
}
