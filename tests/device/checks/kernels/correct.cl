// Correct kernels that look like faulty ones.

#include "common.h"

typedef struct {
  char tag;
  short small;
} Padded;

typedef struct {
  int count;
  int items[1];
} Open;

typedef struct {
  global int *begin, *end;
  float3 direction;
} Span;

kernel void copies_padding(local Padded* scratch, global Padded* out) {
  Padded value;
  value.tag = 1;
  value.small = 2;
  scratch[LID] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[GID] = scratch[63 - LID];
}

kernel void copies_unset_lanes(global char4* out) {
  char4 value;
  value.xy = (char2)(1, 2);
  const char4 copy = value;
  out[GID] = copy;
  out[GID].z = out[GID].x + (value * (char)2).y;
}

kernel void fills_lane_by_lane(global char3* out) {
  out[GID].x = 1;
  out[GID].yz = (char2)(2, 3);
  out[GID] += (char)1;
}

kernel void leaves_unset_value_unused(global int* out) {
  int unset, chosen;
  float4 partial, cosine;
  partial.xyz = 1;
  chosen = select(unset, GID, 1);
  out[GID] = chosen + cross(partial, partial).x + sincos(partial, &cosine).y + cosine.z;
}

kernel void masks_unset_value(global int* data, global int* out) {
  int4 half_set;
  half_set.xy = 1;
  const int4 mask = (int4)(-1, -1, 0, 0) * (data[1] == 1);
  const int4 chosen = (mask ? half_set : 0) + bitselect((int4)0, half_set, mask);
  out[GID] = chosen.x + chosen.w + (half_set.z & mask.z) + half_set.z * mask.z;
}

kernel void broadcasts_from_the_one_that_is_set(global int* out) {
  int value;
  if (LID == 3)
    value = GID;
  out[GID] = work_group_broadcast(value, 3);
}

kernel void writes_one_value(global int* counters) {
  counters[0] = 7;
}

kernel void writes_neighbouring_bytes(global uchar* out) {
  local uchar bytes[64];
  bytes[LID] = out[GID] = LID;
}

kernel void flattens_an_array(global int* out) {
  local int tile[8][8];
  local int* flat = &tile[0][0];
  flat[LID] = GID;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[GID] = tile[LID % 8][LID / 8];
}

constant int primes[4] = {2, 3, 5, 7};

kernel void takes_constant_addresses(global int* out) {
  out[GID] = vload2(1, primes).y + vload2(0, primes + 1).x + *(constant int*)((ulong)primes + 4);
}

kernel void uses_an_open_array(global Open* data, global int* out) {
  out[GID] = data->items[LID];
}

kernel void keeps_pointers_outside(global int* data, global int* out) {
  Span spans[2] = {{data - 100, data + COUNT}, {out + COUNT, out}};
  const Span span = spans[0];
  spans[1].end[GID] = span.begin[100] + span.end[-1] + *(global int*)(((ulong)data + 7) & ~3UL);
}

Span reversed(Span span) {
  return (Span){span.end, span.begin, -span.direction};
}

kernel void passes_structs(global int* data, global int* out) {
  Span span;
  span.begin = data;
  span.end = out;
  span = reversed(span);
  span.begin[GID] = span.end[GID];
}

int total(const int* values, int count) {
  int sum = 0;
  for (const int* at = values; at != values + count; ++at)
    sum += to_private(at) ? *at : -*at;
  return sum;
}

kernel void takes_any_address_space(global int* data, local int* scratch, global int* out) {
  int own[2] = {1, 2};
  scratch[LID] = 1;
  const int sum = total(own, 2) + total(scratch + LID, 1) + total(data + 1, 2);
  out[sum == -1 ? GID : -1] = sum;
}

kernel void samples_beyond_the_edge(read_only image2d_t picture, global int* out) {
  const sampler_t sampler = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
  out[GID] = read_imagei(picture, sampler, (int2)(LID - 5, -1)).x;
}

kernel void fails_to_swap(global int* out) {
  local int word;
  if (LID == 0)
    word = 5;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[GID] = atomic_cmpxchg(&word, 6, 7) + word;
}

kernel void lets_the_last_group_finish(global atomic_int* counters, global int* data) {
  local int is_last;
  data[GID] = 1;
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (LID == 0)
    is_last = atomic_fetch_add(counters, 1) == get_num_groups(0) - 1;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (is_last)
    data[LID] += data[COUNT - 1 - LID];
}

kernel void double_buffers(global int* data, global int* out) {
  local int tiles[2][64];
  event_t copied = async_work_group_copy(tiles[0], data, 64, 0);
  int sum = 0;
  for (int round = 0; round < 2; ++round) {
    wait_group_events(1, &copied);
    barrier(CLK_LOCAL_MEM_FENCE);
    copied = async_work_group_copy(tiles[(round + 1) % 2], data + 64, 64, 0);
    sum += tiles[round % 2][63 - LID];
  }
  wait_group_events(1, &copied);
  out[GID] = sum;
}
