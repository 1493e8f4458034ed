// options: --std CL3.0
global int calls; // expect: unguarded-feature | `global` variable

static int first(const int* values) { return values[0]; }

kernel void k(global int* out) {
  int own[1] = {calls};
  out[0] = first(own);
  out[1] = first(out);                    // expect: unguarded-feature | generic pointer
  out[2] = work_group_reduce_add(out[0]); // expect: unguarded-feature | work-group function
  out[3] = get_sub_group_size();          // expect: unguarded-feature | __opencl_c_subgroups
}
