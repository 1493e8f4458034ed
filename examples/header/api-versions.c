/*!
# Each [test] compiles the file again with settings of its own.
[config]
kind: header

[test]
name: OpenCL 2.0 declares shared virtual memory
api: 2.0

[test]
name: OpenCL 1.2 does not
api: 1.2
expect_error: clSVMAlloc
!*/
#include <CL/cl.h>

void* allocate(cl_context context) {
  return clSVMAlloc(context, CL_MEM_READ_WRITE, 1024, 0);
}
