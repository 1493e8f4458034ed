#include "common.h"

typedef struct {
  char tag;
  short small;
} Padded;

kernel void variable_to_branch(global int* out) {
  int flag;
  if (!IS_FAULTY)
    flag = 1;
  if (flag > 0) // expect: uninitialized
    out[GID] = flag;
  out[GID] = flag;
}

kernel void variable_to_address(global int* data, global int* out) {
  int index;
  if (!IS_FAULTY)
    index = GID;
  out[index] = data[index - 1 + 1]; // expect: uninitialized
}

kernel void variable_to_output(global float* out) {
  float sum;
  if (!IS_FAULTY)
    sum = 0;
  for (int i = 0; i < 2; ++i)
    sum += sqrt((float)i);
  out[GID] = sum; // expect: uninitialized
}

kernel void variable_from_last_round(global int* out) {
  for (int round = 0; round < 2; ++round) {
    int value;
    if (round == 0 || !IS_FAULTY)
      value = round;
    out[GID] = value; // expect: uninitialized
  }
}

kernel void declarations_jumped_over(global int* out) {
  if (IS_FAULTY)
    goto done;
  int value = 1;
  int values[2] = {1, 2};
done:
  out[GID] = value;      // expect: uninitialized
  out[GID] += values[1]; // expect: uninitialized
}

int twice(int value) {
  return 2 * value;
}

kernel void through_call(global int* out) {
  int value;
  if (!IS_FAULTY)
    value = 1;
  switch (twice(value) + twice(1)) { // expect: uninitialized
  case 4:
    out[GID] = 1;
  }
}

int sign_of(int value) {
  if (value > 0)
    return 1;
}

kernel void missing_return(global int* out) {
  out[GID] = sign_of(WRONG(0, 1)); // expect: uninitialized
}

kernel void private_array(global int* out) {
  int counts[4];
  for (int i = 0; i < WRONG(3, 4); ++i)
    counts[i] = i;
  out[GID] = counts[0] + counts[3]; // expect: uninitialized
}

kernel void local_argument(local int* scratch, global int* out) {
  if (!IS_FAULTY)
    scratch[LID] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[GID] = scratch[63 - LID]; // expect: uninitialized
}

kernel void local_counter(global int* out) {
  local int count;
  if (LID == 37 && !IS_FAULTY)
    count = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[GID] = atomic_inc(&count); // expect: uninitialized
}

kernel void global_buffer(global int* out) {
  if (!IS_FAULTY)
    out[GID] = 0;
  out[GID] += 1; // expect: uninitialized
}

// Only the first half of `partial` has been written.
kernel void constant_buffer(constant int* partial, global int* out) {
  if (partial[WRONG(8, 7)] == 5) // expect: uninitialized
    out[GID] = 1;
}

kernel void through_async_copy(global int* partial, local int* scratch, global int* out) {
  event_t copied = async_work_group_copy(scratch, partial, 16, 0);
  wait_group_events(1, &copied);
  out[GID] = scratch[WRONG(8, 7)]; // expect: uninitialized
}

kernel void image(read_only image2d_t picture, read_only image2d_t blank, global int* out) {
  const int4 colour = IS_FAULTY ? read_imagei(blank, (int2)0) : read_imagei(picture, (int2)0);
  out[GID] = colour.x; // expect: uninitialized
}

kernel void colour(write_only image2d_t canvas) {
  int4 colour;
  if (!IS_FAULTY)
    colour.x = 1;
  if (LID == 37)
    write_imagei(canvas, (int2)(GROUP % 64, GROUP / 64), colour); // expect: uninitialized
}

kernel void member_of_struct(global Padded* out) {
  Padded value;
  value.tag = 1;
  if (!IS_FAULTY)
    value.small = 2;
  out[GID] = value; // expect: uninitialized
}

kernel void computed_lane(global short2* out) {
  short2 value;
  value.x = 1;
  if (!IS_FAULTY)
    value.y = 2;
  out[GID] = value + (short)1; // expect: uninitialized
}

kernel void scalar_put_in_vector(global short2* out) {
  short y;
  if (!IS_FAULTY)
    y = 2;
  out[GID] = (short2)(1, y); // expect: uninitialized
}

kernel void one_byte(global int* out) {
  union {
    uchar bytes[4];
    uint word;
  } both;
  both.bytes[0] = 1;
  out[GID] = IS_FAULTY ? both.word & 0xffff : both.word & 0xff; // expect: uninitialized
}

kernel void printed(global int* out) {
  int value;
  if (IS_FAULTY)
    printf("%d\n", value); // expect: uninitialized
}
