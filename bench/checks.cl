// Kernels of different shapes for bench/checks. `in` holds numbers from 0 to 1, `out` starts unset,
// and `n` is the number of work-items, or of those in a row.

kernel void streaming(global const float* in, global float* out, int n) {
  const int i = get_global_id(0);
  out[i] = 2.5f * in[i] + in[n - 1 - i];
}

kernel void stencil(global const float* in, global float* out, int n) {
  const int x = get_global_id(0), y = get_global_id(1), rows = get_global_size(1);
  float sum = 0;
  for (int dy = -1; dy <= 1; ++dy)
    for (int dx = -1; dx <= 1; ++dx)
      sum += in[clamp(y + dy, 0, rows - 1) * n + clamp(x + dx, 0, n - 1)];
  out[y * n + x] = sum / 9;
}

kernel void product(global const float* in, global float* out, int n) {
  local float a[16][16], b[16][16];
  const int x = get_global_id(0), y = get_global_id(1);
  const int u = get_local_id(0), v = get_local_id(1);
  float sum = 0;
  for (int first = 0; first < 128; first += 16) {
    a[v][u] = in[y * 128 + first + u];
    b[v][u] = in[(first + v) * n + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; ++k)
      sum += a[v][k] * b[k][u];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[y * n + x] = sum;
}

kernel void reduction(global const float* in, global float* out, int n) {
  local float sums[256];
  const int i = get_local_id(0);
  sums[i] = in[get_global_id(0)];
  for (int step = 128; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < step)
      sums[i] += sums[i + step];
  }
  if (i == 0)
    out[get_group_id(0)] = sums[0];
}

kernel void scan(global const float* in, global float* out, int n) {
  local float sums[2][256];
  const int i = get_local_id(0);
  int side = 0;
  sums[0][i] = in[get_global_id(0)];
  for (int step = 1; step < 256; step *= 2, side ^= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[side ^ 1][i] = sums[side][i] + (i >= step ? sums[side][i - step] : 0);
  }
  out[get_global_id(0)] = sums[side][i];
}

kernel void sort(global const float* in, global float* out, int n) {
  local float keys[256];
  const int i = get_local_id(0);
  keys[i] = in[get_global_id(0)];
  for (int length = 2; length <= 256; length *= 2)
    for (int step = length / 2; step > 0; step /= 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
      const int other = i ^ step;
      if (other > i) {
        const float mine = keys[i], theirs = keys[other];
        if ((mine > theirs) == ((i & length) == 0)) {
          keys[i] = theirs;
          keys[other] = mine;
        }
      }
    }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = keys[i];
}

kernel void atomics(global const float* in, global float* out, int n, global int* totals) {
  local int bins[64];
  const int i = get_local_id(0);
  if (i < 64)
    bins[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(&bins[(int)(in[get_global_id(0)] * 64)]);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (i < 64)
    atomic_add(&totals[i], bins[i]);
  if (i == 0)
    out[get_group_id(0)] = bins[0];
}

kernel void gather(global const float* in, global float* out, int n) {
  const uint i = get_global_id(0);
  float sum = 0;
  for (uint k = 0, at = i; k < 4; ++k) {
    at = (at * 2654435761u + k) % n;
    sum += in[at];
  }
  out[i] = sum;
}

// The median of nine, by insertion.
kernel void private_arrays(global const float* in, global float* out, int n) {
  const int i = get_global_id(0);
  float window[9];
  for (int k = 0; k < 9; ++k) {
    const float value = in[(i + k) % n];
    int at = k;
    for (; at > 0 && window[at - 1] > value; --at)
      window[at] = window[at - 1];
    window[at] = value;
  }
  out[i] = window[4];
}

float normal_share(float x) {
  const float t = 1 / (1 + 0.2316419f * fabs(x));
  const float tail = 0.3989423f * exp(-x * x / 2) * t *
                     (0.3193815f + t * (-0.3565638f + t * (1.781478f + t * (-1.821256f + t * 1.330274f))));
  return x > 0 ? 1 - tail : tail;
}

// The price of a call option, by Black and Scholes.
kernel void math(global const float* in, global float* out, int n) {
  const int i = get_global_id(0);
  const float price = 10 + 90 * in[i], years = 0.25f + in[n - 1 - i];
  const float spread = 0.3f * sqrt(years);
  const float d = (log(price / 50) + 0.065f * years) / spread;
  out[i] = price * normal_share(d) - 50 * exp(-0.02f * years) * normal_share(d - spread);
}

kernel void images(global const float* in, global float* out, int n, read_only image2d_t picture,
                   write_only image2d_t edges) {
  const sampler_t sampler = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  const float4 across = read_imagef(picture, sampler, at + (int2)(1, 0)) -
                        read_imagef(picture, sampler, at - (int2)(1, 0));
  const float4 down = read_imagef(picture, sampler, at + (int2)(0, 1)) -
                      read_imagef(picture, sampler, at - (int2)(0, 1));
  write_imagef(edges, at, fabs(across) + fabs(down));
  if (at.x == 0)
    out[at.y] = fabs(down.z);
}
