// options: -Werror
kernel void k(global int* out) {
  local int shared;
  int own;
  if (get_local_id(0) == 0)
    shared = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[0] = shared;
  out[1] = own; // expect: uninitialized
}
