// options: --profile intel-cpu --allow unguarded-feature
kernel void k(global uint* out) { out[1] = intel_sub_group_shuffle(out[0], 1); }
