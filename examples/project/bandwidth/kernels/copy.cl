// Each work-item moves 16 bytes, and neighbours move neighbouring ones.
kernel void copy(global const uint4* from, global uint4* to) {
  size_t i = get_global_id(0);
  to[i] = from[i];
}
