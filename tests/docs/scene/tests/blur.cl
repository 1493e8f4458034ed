/*!
[config]
[test]
name: edge
global_size: 8
arg_in:  gain float2 2 3
arg_out: out buffer float[8] 44 38 38 32 26 26 20 14
!*/
#include "../blur.cl"
