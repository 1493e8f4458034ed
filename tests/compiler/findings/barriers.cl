static void wait(void) { barrier(CLK_LOCAL_MEM_FENCE); }
static size_t me(void) { return get_local_id(0); }

kernel void in_branch(void) {
  if (get_local_id(0) < 4) {
    barrier(CLK_LOCAL_MEM_FENCE); // expect: divergent-barrier
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}

kernel void after_return(uint size) {
  const size_t id = get_global_id(0);
  if (id >= size)
    return;
  barrier(CLK_LOCAL_MEM_FENCE); // expect: divergent-barrier
}

kernel void through_helpers(uint size) {
  for (size_t i = me(); i < size; i += get_local_size(0))
    wait(); // expect: divergent-barrier | `wait`, which has a barrier
}

kernel void uniform(global int* out, uint size) {
  local int flag;
  size_t i;
  for (i = me(); i < size; i += get_local_size(0))
    if (out[i] == 0)
      break;
  if (me() == 0)
    flag = out[get_global_id(0)];
  for (i = 0; i < size; ++i)
    wait();
  if (flag && get_group_id(0) > 0 && get_global_id(0) / get_local_size(0) < size)
    wait();
}
