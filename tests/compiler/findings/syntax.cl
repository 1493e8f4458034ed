inline int bare(int x) { return x; } // expect: bare-inline
static inline int proper(int x) { return x; }
inline int declared_too(int x) { return x; }
extern int declared_too(int x);

int odd(int n);
int even(int n) { return n == 0 ? 1 : odd(n - 1); }
int odd(int n) { return n == 0 ? 0 : even(n - 1); } // expect: recursion | `even` calls itself through `odd`

kernel void forms(global float* out, float4 v, global float4* vectors) {
  out[0] = bare(1) + proper(2) + declared_too(3) + even(4);
  out[1] = v[2]; // expect: vector-subscript
  out[2] = vectors[2].z;
  out[3] *= 0.1;        // expect: double-literal
  out[4] = M_PI * v.x;  // expect: double-literal
  out[5] = v.x < 0.1;   // expect: double-literal
  out[6] = 0.1;
  out[7] = v.x < 0.5 ? v.x * 0.1f : 1.0 / 3;
}

// Clang alone takes this for an error.
kernel void chained(global int* a) {
  if (0 < a[0] <= a[2]) // expect: parentheses
    a[1] = 1;
}
