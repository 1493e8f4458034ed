// Reports what a kernel sees on this device.
kernel void probe(global uint* pointer_bits, global uint* language_version) {
  *pointer_bits = 8 * sizeof(global void*);
  *language_version = __OPENCL_C_VERSION__;
}
