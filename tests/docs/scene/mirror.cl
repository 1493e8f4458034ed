// It lacks a barrier. Pages show its lines by number.
__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void mirror(global int* out) {
  local int tile[64];
  int i = get_local_id(0);
  tile[i] = i;
  out[i] = tile[63 - i];
}
