kernel void answer(global int* out) { *out = ANSWER; }
