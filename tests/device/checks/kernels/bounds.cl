#include "common.h"

typedef struct {
  int before;
  int items[4];
  int after[3];
} Record;

constant int primes[4] = {2, 3, 5, 7};
constant int squares[4] = {0, 1, 4, 9};
constant Record records[2] = {{1}, {2}};

kernel void global_read(global int* data, global int* out) {
  out[GID] = data[WRONG(COUNT, GID)]; // expect: out-of-bounds
}

kernel void global_write(global int* out) {
  out[WRONG(-1, GID)] = 1; // expect: out-of-bounds
}

kernel void global_unused_read(global int* data) {
  int unused = data[WRONG(COUNT, GID)]; // expect: out-of-bounds
}

kernel void global_lands_in_another(global int* data, global int* out) {
  const long distance = ((long)data - (long)out) / 4;
  out[WRONG(distance, GID)] = data[GID]; // expect: out-of-bounds
}

kernel void global_far_away(global int* out) {
  out[WRONG(1L << 45, GID)] = 1; // expect: out-of-bounds
}

kernel void local_argument(local int* scratch) {
  scratch[WRONG(64, LID)] = 1; // expect: out-of-bounds
}

kernel void local_lands_in_another(global int* out) {
  local int first[64], second[64];
  first[LID] = second[LID] = 1;
  out[GID] = first[WRONG(64 + LID, LID)] + second[LID]; // expect: out-of-bounds
}

kernel void local_row(global int* out) {
  local int tile[8][8];
  tile[LID / 8][LID % 8] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[GID] = tile[2][WRONG(8, 7)]; // expect: out-of-bounds
}

kernel void constant_argument(constant int* table, global int* out) {
  out[GID] = table[WRONG(16, 15)]; // expect: out-of-bounds
}

kernel void constant_variable(global int* out) {
  out[GID] = primes[WRONG(4, 3)] + squares[LID % 4]; // expect: out-of-bounds
}

kernel void private_array(global int* out) {
  int first[4] = {1}, second[16] = {2};
  first[WRONG(8, 3)] = 1; // expect: out-of-bounds
  out[GID] = first[LID % 4] + second[LID % 16];
}

kernel void private_across_barrier(global int* out) {
  int own[32] = {1};
  barrier(CLK_LOCAL_MEM_FENCE);
  out[GID] = own[WRONG(-32, 0)]; // expect: out-of-bounds
}

kernel void member_global(global Record* data, global int* out) {
  out[GID] = data[0].items[WRONG(4, 3)]; // expect: out-of-bounds
}

kernel void member_local(global int* out) {
  local Record shared;
  if (LID == 37)
    shared.items[WRONG(-1, 0)] = 1; // expect: out-of-bounds
}

kernel void member_constant(global int* out) {
  out[GID] = records[0].items[WRONG(5, 2)]; // expect: out-of-bounds
}

int element(const int* items, int index) {
  return items[index]; // expect: out-of-bounds
}

kernel void member_private_through_pointer(global int* out) {
  Record own = {GID};
  out[GID] = element(own.items, WRONG(4, 3));
}

kernel void member_through_builtin(global Record* data, global int* out) {
  out[GID] = vload4(0, data->items + WRONG(1, 0)).w; // expect: out-of-bounds
}

kernel void vector_component(global int* out) {
  const int4 v = (int4)(GID);
  out[GID] = v[WRONG(4, 3)]; // expect: out-of-bounds
}

kernel void vload_global(global int* data, global int* out) {
  out[GID] = vload3(0, data + COUNT - WRONG(2, 3)).x; // expect: out-of-bounds
}

kernel void vstore_local(local int* scratch) {
  if (LID == 37)
    vstore4((int4)(1), WRONG(16, 15), scratch); // expect: out-of-bounds
}

kernel void vload_half_constant(constant half* table, global float* out) {
  out[GID] = vload_half(WRONG(32, 31), table); // expect: out-of-bounds
}

kernel void second_result_private(global float* out) {
  float whole[2];
  out[GID] = fract(GID * 0.5f, &whole[WRONG(2, 1)]); // expect: out-of-bounds
}

kernel void atomic_global(global int* counters) {
  atomic_inc(&counters[WRONG(16, GROUP % 16)]); // expect: out-of-bounds
}

kernel void atomic_local(local int* scratch) {
  atomic_xchg(&scratch[WRONG(64, 0)], 1); // expect: out-of-bounds
}

kernel void struct_copy_from_global(global Record* data, global int* out) {
  const Record own = data[COUNT / 8 - WRONG(0, 1)]; // expect: out-of-bounds
  out[GID] = own.before;
}

kernel void struct_copy_to_local(local Record* scratch) {
  if (LID == 37)
    scratch[WRONG(8, 7)] = records[0]; // expect: out-of-bounds
}

kernel void async_copy_too_long(global int* data, local int* scratch) {
  const size_t count = IN_FAULTY_GROUP ? 65 : 64;
  event_t copied = async_work_group_copy(scratch, data, count, 0); // expect: out-of-bounds
  wait_group_events(1, &copied);
}

typedef struct {
  global int* cells;
  int* own;
} View;

kernel void pointer_kept_in_memory(global int* data, global int* out) {
  int own[2] = {1, 2};
  View view = {data, own};
  View copy = view;
  out[GID] = copy.cells[WRONG(COUNT, 0)] + // expect: out-of-bounds
             copy.own[WRONG(2, 1)];        // expect: out-of-bounds
}

kernel void pointer_chosen(global int* data, global int* counters, global int* out) {
  global int* chosen = LID == 37 ? counters : data;
  out[GID] = chosen[WRONG(16, 15)]; // expect: out-of-bounds
}

kernel void null_argument(global int* data, global int* nothing, global int* out) {
  out[GID] = *WRONG(nothing, data); // expect: out-of-bounds
}

kernel void null_literal(local int* scratch) {
  *WRONG((local int*)0, scratch + LID) = 1; // expect: out-of-bounds
}

kernel void made_up_address(global int* out) {
  *(global int*)WRONG(0x123456789aUL * 4, (ulong)(out + GID)) = 1; // expect: out-of-bounds
}

kernel void image_read(read_only image2d_t picture, global int* out) {
  out[GID] = read_imagei(picture, (int2)(WRONG(64, LID), GROUP / 64)).x; // expect: out-of-bounds
}

kernel void image_sampled(read_only image2d_t picture, global int* out) {
  const sampler_t sampler = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
  out[GID] = read_imagei(picture, sampler, (float2)(0.5f, WRONG(1.0f, 0.9f))).x; // expect: out-of-bounds
}

kernel void image_write(write_only image2d_t canvas) {
  if (LID == 37)
    write_imagei(canvas, (int2)(WRONG(-1, GROUP % 64), GROUP / 64), 1); // expect: out-of-bounds
}

kernel void misaligned_global(global int* data, global int* out) {
  out[GID] = dot(convert_float4(*(global int4*)(data + WRONG(1, 4))), 1); // expect: misaligned
}

kernel void misaligned_component(global int* data, global int* out) {
  out[GID] = ((global int4*)(data + WRONG(1, 4)))->y; // expect: misaligned
}

kernel void misaligned_local(local char* scratch) {
  if (LID == 37)
    *(local int*)(scratch + WRONG(2, 4)) = 1; // expect: misaligned
}

kernel void misaligned_constant(constant int* table, global int* out) {
  out[GID] = *(constant long*)(table + WRONG(1, 2)); // expect: misaligned
}

kernel void misaligned_private(global int* out) {
  int own[2] = {1, 2};
  out[GID] = *(short*)((char*)own + WRONG(1, 2)); // expect: misaligned
}

kernel void misaligned_atomic(global char* counters) {
  atomic_inc((global int*)(counters + WRONG(1, GROUP % 16 * 4))); // expect: misaligned
}

kernel void writes_read_only(global int* readable, global int* out) {
  WRONG(readable, out)[GID] = 1; // expect: invalid-access
}

kernel void reads_write_only(global int* writable, global int* data, global int* out) {
  out[GID] = WRONG(writable, data)[GID]; // expect: invalid-access
}

// The host has the first int of `mapped` for writing, and the second for reading.
kernel void reads_mapped(global int* mapped, global int* out) {
  out[GID] = mapped[WRONG(0, 1)]; // expect: invalid-access
}

kernel void writes_mapped(global int* mapped) {
  if (LID == 37)
    mapped[WRONG(1, GID)] = 1; // expect: invalid-access
}

kernel void division(global int* data, global int* out) {
  out[GID] = data[GID] / WRONG(0, 3); // expect: division-by-zero
}

kernel void remainder_of_vector(global int* out) {
  out[GID] = ((ulong2)(GID) % (ulong2)(5, WRONG(0, 3))).x; // expect: division-by-zero
}

// What a faulty read gives is no cause for further findings.
kernel void no_consequences(global int* data, global int* out) {
  const int value = data[WRONG(COUNT, 1)]; // expect: out-of-bounds
  out[GID] = 100 / value + data[value - 1];
}
