// debug.md shows this file's lines 18 and 19, and the content of `tile`.

constant float pixels[10] = {1, 2, 4, 4, 5, 4, 7, 8, 4, 10};

float window(int at) {
  float sum = 0;
  for (int i = 0; i < 3; ++i)
    sum += pixels[at + i];
  return sum;
}

__attribute__((reqd_work_group_size(8, 1, 1)))
kernel void blur(global float* out, float2 gain) {
  local float tile[8];
  int i = get_local_id(0);

  tile[i] = window(i);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = tile[7 - i] * gain.x;
}
