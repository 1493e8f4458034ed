// Operators, vectors and conversions. Operands come from buffers, so the device does the work.
/*!
[config]
clc_version_min: 12
clc_version_max: 12

[test]
name: scalar and vector arguments
kernel_name: arguments
arg_in: a char -1
arg_in: b ushort 65535
arg_in: c float 2.5
arg_in: d int3 4 5 6
arg_in: e uchar16 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15
arg_in: table buffer int[2] 8 9
arg_out: out buffer int[7] -1 65535 5 6 15 9 30

[test]
name: operators
kernel_name: operators
arg_in: in buffer int[3] -7 2 33
arg_out: out buffer int[12] -3 -1 -4 4 1 -1 0 -1 0 2 -7 16

[test]
name: components, loads and stores
kernel_name: components
arg_in: in buffer int[16] range 0
arg_out: out buffer int[16] 8 7 6 5  1 3 5 7  3 4 5  7 8  2 1 4

[test]
name: conversions to integers
kernel_name: to_integers
arg_in: in buffer float4[2] 2.5 -2.5 3.5 -0.75  300 -300 1e20 nan
arg_out: out buffer int4[7] 2 -2 3 0  2 -2 4 -1  3 -2 4 0  2 -3 3 -1 \
                            255 0 255 0  127 -128 127 0  300 -300 2147483647 0

[test]
name: conversions to float
kernel_name: to_floats
arg_in: in buffer int[3] 16777219 -16777219 0x3FC00000
arg_out: out buffer float[6] 16777220 16777218 16777220 -16777218 -16777220 1.5

[test]
name: half storage
kernel_name: halves
arg_in: in buffer float[4] 1 -2.5 65504 0.3
arg_out: bits buffer ushort[5] 0x3C00 0xC100 0x7BFF 0x34CD 0x34CC
arg_out: out buffer float[4] 1 -2.5 65504 0.300048828125
!*/

constant int tens[] = {10, 20, 30};

kernel void arguments(char a, ushort b, float c, int3 d, uchar16 e, constant int* table,
                      global int* out) {
  vstore4((int4)(a, b, (int)(c * 2), d.z), 0, out);
  vstore3((int3)(e.sf, table[1], tens[e.s2]), 0, out + 4);
}

kernel void operators(global const int* in, global int* out) {
  const int a = in[0], b = in[1];
  out[0] = a / b;
  out[1] = a % b;
  out[2] = a >> 1;
  out[3] = b << in[2];                            // The count is taken modulo the width.
  out[4] = a < b;                                 // True is 1 for a scalar,
  vstore2((int2)(a, b) < (int2)(b, a), 0, out + 5); // and -1 for a vector.
  vstore2(!(int2)(a - a, b), 0, out + 7);
  vstore2((int2)(a, b) ? (int2)(b) : (int2)(a), 0, out + 9); // By the highest bit.
  out[11] = sizeof(int3);
}

kernel void components(global const int* in, global int* out) {
  int8 v = vload8(0, in + 1);
  vstore4(v.s7654, 0, out);
  vstore4(v.even, 1, out);
  vstore3(vload3(1, in), 0, out + 8);
  vstore2(v.hi.hi, 0, out + 11);
  v.s01 = v.s10;
  vstore3((int3)(v.s01, vec_step(int3)), 0, out + 13);
}

kernel void to_integers(global const float4* in, global int4* out) {
  out[0] = convert_int4(in[0]);
  out[1] = convert_int4_rte(in[0]);
  out[2] = convert_int4_rtp(in[0]);
  out[3] = convert_int4_rtn(in[0]);
  out[4] = convert_int4(convert_uchar4_sat(in[1]));
  out[5] = convert_int4(convert_char4_sat(in[1]));
  out[6] = convert_int4_sat(in[1]);
}

kernel void to_floats(global const int* in, global float* out) {
  out[0] = convert_float_rte(in[0]);
  out[1] = convert_float_rtz(in[0]);
  out[2] = convert_float_rtp(in[0]);
  out[3] = convert_float_rtp(in[1]);
  out[4] = convert_float_rtn(in[1]);
  out[5] = as_float(in[2]);
}

kernel void halves(global const float* in, global ushort* bits, global float* out) {
  vstore_half4_rte(vload4(0, in), 0, (global half*)bits);
  vstore_half_rtz(in[3], 4, (global half*)bits);
  vstore4(vload_half4(0, (global const half*)bits), 0, out);
}
