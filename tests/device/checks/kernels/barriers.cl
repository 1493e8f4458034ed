#include "common.h"

kernel void returns_early(local int* scratch, global int* out) {
  if (IS_FAULTY)
    return;
  scratch[LID] = GID;
  barrier(CLK_LOCAL_MEM_FENCE); // expect: barrier-divergence
  out[GID] = scratch[63 - LID];
}

kernel void two_barriers(global int* data, global int* out) {
  data[GID] = 1;
  if (IS_FAULTY)
    barrier(CLK_GLOBAL_MEM_FENCE);
  else
    barrier(CLK_GLOBAL_MEM_FENCE); // expect: barrier-divergence
  out[GID] = data[GID ^ 1];
}

kernel void extra_round(global int* out) {
  for (int round = 0; round < WRONG(3, 2); ++round)
    barrier(CLK_LOCAL_MEM_FENCE); // expect: barrier-divergence
}

void meet(void) {
  barrier(CLK_LOCAL_MEM_FENCE); // expect: barrier-divergence
}

kernel void one_barrier_from_two_calls(global int* out) {
  if (IS_FAULTY)
    meet();
  else
    meet();
}

kernel void other_flags(global int* out) {
  barrier(WRONG(CLK_GLOBAL_MEM_FENCE, CLK_LOCAL_MEM_FENCE)); // expect: barrier-divergence
}

kernel void sub_group(global int* out) {
  if (LID >= 32 && !IS_FAULTY)
    sub_group_barrier(CLK_LOCAL_MEM_FENCE); // expect: barrier-divergence
}

kernel void reduction(global int* out) {
  if (!IS_FAULTY)
    out[GID] = work_group_reduce_add(1); // expect: barrier-divergence
}

kernel void broadcast_source(global int* out) {
  out[GID] = work_group_broadcast(GID, WRONG(1, 0)); // expect: barrier-divergence
}

kernel void copy_arguments(global int* data, local int* scratch) {
  event_t copied = async_work_group_copy(scratch, data, WRONG(3, 4), 0); // expect: barrier-divergence
  wait_group_events(1, &copied);
}

kernel void copy_by_one(global int* data, local int* scratch) {
  event_t copied = async_work_group_copy(scratch, data, 4, 0);
  if (IS_FAULTY)
    async_work_group_copy(scratch + 4, data, 4, copied); // expect: barrier-divergence
  wait_group_events(1, &copied);
}

kernel void copy_unwaited(global int* data, local int* scratch, global int* out) {
  event_t copied = async_work_group_copy(scratch, data, 64, 0); // expect: async-copy
  if (!IN_FAULTY_GROUP)
    wait_group_events(1, &copied);
  out[GID] = scratch[LID];
}

kernel void wait_for_nothing(global int* data, local int* scratch) {
  event_t copied = 0;
  if (!IN_FAULTY_GROUP)
    copied = async_work_group_copy(scratch, data, 4, 0);
  wait_group_events(1, &copied); // expect: async-copy
}
