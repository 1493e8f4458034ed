/*!
[config]
[test]
name: ids, sizes and the global offset
kernel_name: ids
dimensions: 2
global_size: 8 6 0
local_size: 4 2 0
global_offset: 10 20 0
arg_out: 0 buffer int[13] 2 17 25 10 20 8 6 1 2 2 3 0 1

[test]
name: more work-groups than one of NVIDIA's grids holds
kernel_name: last_group
dimensions: 2
global_size: 1 200000 0
local_size: 1 1 0
arg_out: 0 buffer int[3] 199999 200000 0

[test]
name: local and constant memory, with a barrier
kernel_name: mirror
global_size: 4 0 0
local_size: 4 0 0
arg_out: 0 buffer float[4] 44 33 22 11
arg_in: 1 buffer float[4] 1 2 3 4

[test]
name: math functions
kernel_name: math
arg_out: 0 buffer float[8] 1.41421356 0.70710678 0.69314718 7.3890561 0.90929743 8 1 1.10714872 \
           tolerance 16 ulp
arg_in: 1 float 2

[test]
name: native math functions
kernel_name: native_math
arg_out: 0 buffer float[8] 7.389056 0.693147 1 0.30103 8 0.909297 4 100 tolerance 0.05
arg_in: 1 float 2
!*/

kernel void ids(global int* out) {
  if (get_global_id(0) != 17 || get_global_id(1) != 25)
    return;
  const int values[13] = {get_work_dim(),       get_global_id(0),     get_global_id(1),
                          get_global_offset(0), get_global_offset(1), get_global_size(0),
                          get_global_size(1),   get_group_id(0),      get_group_id(1),
                          get_num_groups(0),    get_num_groups(1),    get_global_id(2),
                          get_global_size(2)};
  for (int i = 0; i < 13; ++i)
    out[i] = values[i];
}

kernel void last_group(global int* out) {
  if (get_global_id(1) == get_global_size(1) - 1)
    vstore3((int3)(get_group_id(1), get_num_groups(1), get_global_offset(1)), 0, out);
}

constant float tens[4] = {10, 20, 30, 40};

inline size_t opposite(size_t i) { return get_local_size(0) - 1 - i; } // clforge: allow(bare-inline)

kernel void mirror(global float* out, constant float* in) {
  local float tile[4];
  const size_t i = get_local_id(0);
  tile[i] = in[i] + tens[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = tile[opposite(i)];
}

kernel void math(global float* out, float x) {
  vstore8((float8)(sqrt(x), rsqrt(x), log(x), exp(x), sin(x), pow(x, 3.0f), sinpi(x / 4), atan(x)), 0,
          out);
}

kernel void native_math(global float* out, float x) {
  vstore8((float8)(native_exp(x), native_log((float4)x).w, native_log2(x), native_log10(x),
                   native_powr((float3)x, (float3)3).z, native_sin(x), native_exp2(x),
                   native_exp10(x)),
          0, out);
}
