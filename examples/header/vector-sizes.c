/*!
# A header test is compiled and never linked. This one holds the headers to the sizes that
# structs shared with kernels rely on.
[config]
kind: header
std: c11
!*/
#include <CL/cl.h>

_Static_assert(sizeof(cl_long) == 8, "long has 64 bits on every device");
_Static_assert(sizeof(cl_float4) == 16, "float4 has no padding");
_Static_assert(sizeof(cl_float3) == sizeof(cl_float4), "a vector of three takes the room of four");
