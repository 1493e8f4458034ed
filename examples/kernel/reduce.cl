// Adds up each work-group's share of `values`. The local size must be a power of two.
// Its tests are in reduce.program_test.
kernel void reduce(global const float* values, global float* sums, local float* partial) {
  size_t id = get_local_id(0);
  partial[id] = values[get_global_id(0)];
  for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < stride)
      partial[id] += partial[id + stride];
  }
  if (id == 0)
    sums[get_group_id(0)] = partial[0];
}
