// Kernels that faults_test.cpp asks for by name.

#include "common.h"

kernel void races_everywhere(global int* counters) {
  counters[GROUP % 3] = GID;
  if (GROUP % 5 == 0)
    counters[1] = counters[2];
  if (GROUP % 7 == 0)
    counters[2] += counters[0];
}

kernel void searches_for_ever(global int* data, global int* out) {
  size_t at = 0;
  while (data[at] != -1)
    ++at;
  out[GID] = at;
}

int* escaped(void) {
  int own[64];
  int* pointer = own;
  return pointer;
}

void spoil(int* cells) {
  for (int i = 0; i < 64; ++i)
    cells[i] = -1;
}

kernel void dangles(global int* out) {
  spoil(escaped());
}

// Each level calls the one below from eight places, and goes down only once.
#define LEVEL(name, below)                                                                         \
  int name(global int* data, int way) {                                                            \
    return way == 0   ? below(data, 0) + below(data, 1) + below(data, 2) + below(data, 3)          \
           : way == 1 ? below(data, 0) + below(data, 1) + below(data, 2)                           \
                      : below(data, 2);                                                            \
  }

int bottom(global int* data, int way) {
  return data[COUNT];
}

LEVEL(first, bottom)
LEVEL(second, first)
LEVEL(third, second)
LEVEL(fourth, third)
LEVEL(fifth, fourth)
LEVEL(sixth, fifth)
LEVEL(seventh, sixth)

kernel void fans_out(global int* data, global int* out) {
  out[GID] = seventh(data, 2);
}
