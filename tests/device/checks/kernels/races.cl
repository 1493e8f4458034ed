#include "common.h"

kernel void local_read_before_write(local int* scratch, global int* out) {
  scratch[LID] = GID;
  out[GID] = scratch[WRONG(LID + 1, LID)]; // expect: data-race
}

kernel void local_read_after_write(global int* out) {
  local int tile[64];
  tile[LID] = GID;
  out[GID] = tile[WRONG(LID - 1, LID)]; // expect: data-race
}

kernel void local_writes(local int* scratch) {
  scratch[WRONG(0, LID)] = GID; // expect: data-race
}

kernel void local_reused_in_loop(global int* out) {
  local int board;
  int sum = 0;
  for (int round = 0; round < 2; ++round) {
    if (LID == 0)
      board = round;
    barrier(CLK_LOCAL_MEM_FENCE);
    sum += board; // expect: data-race
    if (!IN_FAULTY_GROUP)
      barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[GID] = sum;
}

kernel void local_with_global_fence(local int* scratch, global int* out) {
  scratch[LID] = GID;
  barrier(IN_FAULTY_GROUP ? CLK_GLOBAL_MEM_FENCE : CLK_LOCAL_MEM_FENCE);
  out[GID] = scratch[63 - LID]; // expect: data-race
}

kernel void local_with_mem_fence(local int* scratch, global int* out) {
  scratch[LID] = GID;
  if (IN_FAULTY_GROUP)
    mem_fence(CLK_LOCAL_MEM_FENCE);
  else
    barrier(CLK_LOCAL_MEM_FENCE);
  out[GID] = scratch[LID ^ 1]; // expect: data-race
}

kernel void global_with_local_fence(global int* data, global int* out) {
  data[GID] = 1;
  if (IN_FAULTY_GROUP)
    barrier(CLK_LOCAL_MEM_FENCE);
  else
    barrier(CLK_GLOBAL_MEM_FENCE);
  out[GID] = data[GID ^ 1]; // expect: data-race
}

kernel void global_between_groups(global int* data, global int* out) {
  data[GID] = 1;
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[GID] = data[WRONG(3, GID ^ 1)]; // expect: data-race
}

kernel void global_writes(global int* out) {
  out[WRONG(0, GID)] = GID; // expect: data-race
}

kernel void global_written_after_many_reads(global int* counters, global int* out) {
  out[GID] = counters[0]; // expect: data-race
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (IS_FAULTY)
    counters[0] = 1;
}

kernel void global_through_two_arguments(global int* data, global int* alias) {
  alias[GID] = data[WRONG(5, GID)] + 1; // expect: data-race
}

kernel void global_bytes(global uchar* out) {
  out[WRONG(GID - 1, GID)] = LID; // expect: data-race
}

kernel void global_byte_within_int(global int* out) {
  out[GID] = 0;
  if (IS_FAULTY)
    ((global uchar*)out)[4 * GID - 1] = 1; // expect: data-race
}

kernel void global_components(global int2* out) {
  if (WRONG(0, GID % 2))
    out[GID / 2].y = GID;
  else
    out[GID / 2].x = GID; // expect: data-race
}

kernel void atomic_beside_read(global int* counters, global int* out) {
  atomic_inc(&counters[GROUP % 8]);
  out[GID] = counters[WRONG(0, 8)]; // expect: data-race
}

kernel void atomic_beside_write(global int* out) {
  local int count;
  if (LID == 37)
    count = 0; // expect: data-race
  if (!IN_FAULTY_GROUP)
    barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(&count);
}

kernel void copy_read_before_wait(global int* data, local int* scratch, global int* out) {
  event_t copied = async_work_group_copy(scratch, data + GROUP * 64, 64, 0);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (IS_FAULTY)
    out[GID] = scratch[LID]; // expect: data-race
  wait_group_events(1, &copied);
  out[GID] = scratch[63 - LID];
}

kernel void copy_without_barrier(local int* scratch, global int* out) {
  scratch[LID] = GID; // expect: data-race
  if (!IN_FAULTY_GROUP)
    barrier(CLK_LOCAL_MEM_FENCE);
  event_t copied = async_work_group_copy(out + GROUP * 64, scratch, 64, 0);
  wait_group_events(1, &copied);
  scratch[LID] = 0;
}

kernel void copies_of_two_groups(local int* scratch, global int* out) {
  scratch[LID] = GID;
  barrier(CLK_LOCAL_MEM_FENCE);
  global int* to = out + (IN_FAULTY_GROUP ? 0 : GROUP * 64);
  event_t copied = async_work_group_strided_copy(to, scratch, 32, 2, 0); // expect: data-race
  wait_group_events(1, &copied);
}

kernel void image_writes(write_only image2d_t canvas) {
  if (LID == 37)
    write_imagei(canvas, WRONG((int2)0, (int2)(GROUP % 64, GROUP / 64)), GID); // expect: data-race
}

kernel void sub_group_barrier_for_all(local int* scratch, global int* out) {
  scratch[LID] = GID;
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  out[GID] = scratch[WRONG(LID - 32, LID ^ 1)]; // expect: data-race
}

kernel void lock_without_order(global atomic_int* counters, global int* data) {
  if (LID != 37)
    return;
  const memory_order taking = WRONG(memory_order_relaxed, memory_order_acquire);
  while (atomic_exchange_explicit(counters, 1, taking, memory_scope_device) != 0) {
  }
  data[0] += 1; // expect: data-race
  atomic_store_explicit(counters, 0, memory_order_release, memory_scope_device);
}

kernel void write_after_release(global int* out) {
  local atomic_int ready;
  local int message;
  if (LID == 0)
    atomic_init(&ready, 0);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (LID == 37) {
    message = 1;
    atomic_store_explicit(&ready, 1, memory_order_release, memory_scope_work_group);
    if (IS_FAULTY)
      message = 2;
  }
  if (atomic_load_explicit(&ready, memory_order_acquire, memory_scope_work_group))
    out[GID] = message; // expect: data-race
}

void put(local int* where, int value) {
  *where = value; // expect: data-race
}

kernel void generic_helper(local int* scratch) {
  put(scratch + LID, 1);
  put(scratch + WRONG(2, LID), GID);
}
