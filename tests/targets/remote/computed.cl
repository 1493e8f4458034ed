/*!
[config]

[test]
name: so does one that a macro names
global_size: 1
arg_out: out buffer int[1] 42
!*/
#define HEADER "my headers/answer.h"
#include HEADER

kernel void computed(global int* out) { *out = ANSWER; }
