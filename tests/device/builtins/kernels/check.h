/* The kernels here check themselves. `*line` starts at -1, and ends as 0 if they ran and all was
 * well, or else as the line of a check that failed. */

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define CHECK(condition) atomic_max(line, (condition) ? 0 : __LINE__)
