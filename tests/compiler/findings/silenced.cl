// clforge: allow-file(double-literal)
#define LANE(v) v[0] // clforge: allow(vector-subscript)

kernel void k(global float* out, float4 v) {
  out[0] = v[0] * 0.1; // clforge: allow(recursion, vector-subscript)
  out[1] = v[1];       // expect: vector-subscript
  // clforge: allow(vector-subscript)
  out[2] = v[2];
  out[3] = v[3]; /* clforge: allow(vector) */ // expect: vector-subscript
  out[4] = LANE(v);
}
