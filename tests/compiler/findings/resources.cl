kernel void two_tiles(global int* out) {
  local int first[6000];
  local int second[6000]; // expect: local-memory | and the limit is 32 KiB
  out[0] = first[out[1]] + second[out[2]];
}

kernel void exactly_fits(global int* out) {
  local int tile[8192];
  out[0] = tile[out[1]];
}

constant int table[20000] = {1}; // expect: constant-memory
constant int never_read[20000] = {1};
static int look_up(int i) { return table[i]; }
kernel void large_table(global int* out) { out[0] = look_up(out[1]); }

__attribute__((reqd_work_group_size(32, 32, 1))) // expect: work-group-size | 1024 work-items
kernel void wide(void) {}
__attribute__((reqd_work_group_size(16, 16, 1))) kernel void narrow(void) {}
