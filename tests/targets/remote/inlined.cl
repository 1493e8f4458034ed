/*!
[config]

[test]
name: headers reach the target
global_size: 1
arg_out: out buffer int[1] 42
!*/
#include "my headers/answer.h"
#ifdef NEVER
#include "absent.h"
#endif

kernel void inlined(global int* out) { *out = ANSWER; }
