// What PoCL's compiler predefines, and its kernel tests count on.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define _CL_NOINLINE __attribute__((noinline))
#define _CL_OVERLOADABLE __attribute__((overloadable))
#define __IF_INT64(code) code
#define __IF_FP64(code) code
