#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void k(global float* out, global long* counter, global half* stored) {
  out[0] = vload_half(0, stored);
  double precise = out[1]; // expect: unguarded-feature | `double`
  double again = precise * 0.1;
  half small = again; // expect: unguarded-feature | `half`
  atom_add(counter, small); // expect: unguarded-feature | 64-bit atomic
}
