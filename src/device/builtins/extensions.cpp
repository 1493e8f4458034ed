#include "device/builtins/library.hpp"

namespace clforge::device::builtins {

// Sub-groups are a feature only. cl_khr_subgroups also promises that each sub-group makes progress
// while another spins, and work-items take turns only at barriers.
const std::vector<std::string>& extensions() {
  static const std::vector<std::string> names = {
      "cl_khr_3d_image_writes",
      "cl_khr_byte_addressable_store",
      "cl_khr_fp16",
      "cl_khr_fp64",
      "cl_khr_global_int32_base_atomics",
      "cl_khr_global_int32_extended_atomics",
      "cl_khr_int64_base_atomics",
      "cl_khr_int64_extended_atomics",
      "cl_khr_local_int32_base_atomics",
      "cl_khr_local_int32_extended_atomics",
  };
  return names;
}

const std::vector<std::string>& features() {
  static const std::vector<std::string> names = {
      "__opencl_c_3d_image_writes",
      "__opencl_c_atomic_order_acq_rel",
      "__opencl_c_atomic_order_seq_cst",
      "__opencl_c_atomic_scope_all_devices",
      "__opencl_c_atomic_scope_device",
      "__opencl_c_fp64",
      "__opencl_c_generic_address_space",
      "__opencl_c_images",
      "__opencl_c_int64",
      "__opencl_c_read_write_images",
      "__opencl_c_subgroups",
      "__opencl_c_work_group_collective_functions",
  };
  return names;
}

} // namespace clforge::device::builtins
