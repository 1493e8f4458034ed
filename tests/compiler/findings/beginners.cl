static int first(const int* values) { return values[0]; }

kernel void grid(global int* cells, int row, int column) {
  cells[row + 1][column] = 0; // expect: compile-error | `cells[(row + 1) * width + column]`
  cells[0] = first(cells);    // expect: compile-error | `global float*`
  cells[1] = sqrtf(2.0f);     // expect: compile-error | call `sqrt`
  uint32_t bits;              // expect: compile-error | 8, 16, 32 and 64 bits
  if (row > 0) {
    local int scratch[4]; // expect: compile-error | top of the kernel
  }
}

kernel void no_space(int* out) {} // expect: compile-error | write `global`

__attribute__((reqd_work_group_size(8, 1, 1))); // expect: missing-declarations | remove the `;`
kernel void cut_off(void) {};

#include <math.h> // expect: compile-error | no C or C++ library
