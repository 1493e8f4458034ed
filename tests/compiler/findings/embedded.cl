// options: --profile embedded
#if !defined(__EMBEDDED_PROFILE__) || defined(__IMAGE_SUPPORT__) || defined(cl_khr_fp64)
#error "wrong macros"
#endif

kernel void k(read_only image2d_t image) { // expect: compile-error | an image
  size_t id = get_global_id(0);
  ulong wide = id; // expect: compile-error | 64-bit integer
}
