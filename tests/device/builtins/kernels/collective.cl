/*!
[config]
name: Work-group and sub-group functions
clc_version_min: 30
build_options: -cl-std=CL3.0
dimensions: 3
global_size: 12 4 2
local_size: 5 4 2

[test]
name: work groups
kernel_name: work_groups
arg_in: 0 buffer int[1] -1
arg_out: 0 buffer int[1] 0

[test]
name: sub groups
kernel_name: sub_groups
arg_in: 0 buffer int[1] -1
arg_out: 0 buffer int[1] 0

[test]
name: one sub group alone
kernel_name: one_sub_group_alone
arg_in: 0 buffer int[1] -1
arg_out: 0 buffer int[1] 0
!*/

#include "check.h"

// Member `id` of `count` gives `id + 1`, or `count - id`.
#define CHECK_TYPE(scope, T, least, greatest)                                                      \
  CHECK(scope##_reduce_add((T)(id + 1)) == count * (count + 1) / 2);                               \
  CHECK(scope##_reduce_min((T)(count - id)) == 1 && scope##_reduce_max((T)(id + 1)) == count);     \
  CHECK(scope##_scan_inclusive_add((T)(id + 1)) == (id + 1) * (id + 2) / 2);                       \
  CHECK(scope##_scan_exclusive_add((T)(id + 1)) == id * (id + 1) / 2);                             \
  CHECK(scope##_scan_inclusive_min((T)(id + 1)) == 1);                                             \
  CHECK(scope##_scan_inclusive_max((T)(id + 1)) == id + 1);                                        \
  CHECK(scope##_scan_exclusive_min((T)(count - id)) == (id == 0 ? (T)greatest : count - id + 1));  \
  CHECK(scope##_scan_exclusive_max((T)(count - id)) == (id == 0 ? (T)least : count));              \
  CHECK(scope##_broadcast((T)(id + 1), 3) == 4)

#define CHECK_SCOPE(scope)                                                                         \
  CHECK_TYPE(scope, int, INT_MIN, INT_MAX);                                                        \
  CHECK_TYPE(scope, uint, 0, UINT_MAX);                                                            \
  CHECK_TYPE(scope, long, LONG_MIN, LONG_MAX);                                                     \
  CHECK_TYPE(scope, ulong, 0, ULONG_MAX);                                                          \
  CHECK_TYPE(scope, half, -INFINITY, INFINITY);                                                    \
  CHECK_TYPE(scope, float, -INFINITY, INFINITY);                                                   \
  CHECK_TYPE(scope, double, -INFINITY, INFINITY);                                                  \
  CHECK(scope##_all(-1 - id) && !scope##_all(id != 2));                                            \
  CHECK(scope##_any(-(id == 2)) && !scope##_any(0))

kernel void work_groups(global int* line) {
  const int id = get_local_linear_id(), count = get_local_size(0) * 8;
  CHECK_SCOPE(work_group);
  CHECK(work_group_broadcast(id, 1, 2) == 2 * get_local_size(0) + 1);
  CHECK(work_group_broadcast(id, 1, 2, 1) == 6 * get_local_size(0) + 1);
}

kernel void sub_groups(global int* line) {
  const int id = get_sub_group_local_id(), count = get_sub_group_size();
  CHECK_SCOPE(sub_group);
}

kernel void one_sub_group_alone(global int* line) {
  local int ids[8];
  int sum = 0;
  if (get_sub_group_id() == 1) {
    ids[get_sub_group_local_id()] = get_sub_group_local_id();
    sub_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_sub_group);
    sum = sub_group_reduce_add(ids[7 - get_sub_group_local_id()]);
  }
  CHECK(work_group_reduce_add(sum) == (get_num_sub_groups() == 2 ? 8 * 28 : 0));
}
