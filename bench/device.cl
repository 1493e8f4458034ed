// The large launches of bench/device. Each reads `in` and writes `out`, 2^24 floats each.
#define ARGUMENTS global const float* in, global float* out, int n

kernel void stream(ARGUMENTS) {
  int i = get_global_id(0);
  if (i < n)
    out[i] = 2.5f * in[i] + 1;
}

kernel void stencil(ARGUMENTS) {
  int x = get_global_id(0), y = get_global_id(1), i = y * n + x;
  if (x > 0 && y > 0 && x < n - 1 && y < n - 1)
    out[i] = 0.2f * (in[i] + in[i - 1] + in[i + 1] + in[i - n] + in[i + n]);
}

kernel void tiled(ARGUMENTS) {
  local float a[16][16], b[16][16];
  int x = get_local_id(0), y = get_local_id(1);
  int column = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int t = 0; t < n; t += 16) {
    a[y][x] = in[row * n + t + x];
    b[y][x] = in[n * n + (t + y) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; ++k)
      sum += a[y][k] * b[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[row * n + column] = sum;
}

kernel void product(ARGUMENTS) {
  int column = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int k = 0; k < n; ++k)
    sum += in[row * n + k] * in[n * n + k * n + column];
  out[row * n + column] = sum;
}

kernel void reduce(ARGUMENTS) {
  local float part[256];
  int i = get_local_id(0);
  part[i] = in[get_global_id(0)];
  for (int step = get_local_size(0) / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < step)
      part[i] += part[i + step];
  }
  if (i == 0)
    out[get_group_id(0)] = part[0];
}

kernel void math(ARGUMENTS) {
  size_t i = get_global_id(0);
  float x = in[i];
  out[i] = exp(-x) * sin(3 * x) + sqrt(x) * log(x + 1);
}

kernel void bodies(ARGUMENTS) {
  int i = get_global_id(0);
  if (i >= n)
    return;
  float force = 0;
  for (int j = 0; j < n; ++j) {
    float dx = in[j] - in[i], dy = in[n + j] - in[n + i];
    force += rsqrt(dx * dx + dy * dy + 0.01f);
  }
  out[i] = force;
}

kernel void escape(ARGUMENTS) {
  int i = get_global_id(1) * n + get_global_id(0), steps = 0;
  float2 c = (float2)(get_global_id(0), get_global_id(1)) * 3 / n - (float2)(2, 1.5f), z = 0;
  for (; steps < 100 && dot(z, z) < 4; ++steps)
    z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
  out[i] = steps;
}
