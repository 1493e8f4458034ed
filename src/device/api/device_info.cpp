#include "base/text.hpp"
#include "device/api/answer.hpp"
#include "device/api/device.hpp"
#include "device/core/device.hpp"
#include "device/report/report.hpp"
#include "device/settings.hpp"
#include "device/zeros.hpp"

#include <CL/cl_ext.h>

#include <algorithm>
#include <array>

using namespace clforge::device;
using namespace clforge::device::api;

namespace {

struct Fixed {
  cl_device_info query;
  std::size_t width;
  cl_ulong value;
};

template <class T>
constexpr Fixed fixed(cl_device_info query, cl_ulong value) {
  return {query, sizeof(T), value};
}

constexpr cl_device_fp_config ieee_754 = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST |
                                         CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF | CL_FP_FMA;

// What no profile changes. The zeros at the end are the optional features that the device lacks.
constexpr std::array fixed_answers = {
    fixed<cl_uint>(CL_DEVICE_VENDOR_ID, 0),
    fixed<cl_uint>(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, 3),
    fixed<cl_uint>(CL_DEVICE_MAX_CLOCK_FREQUENCY, 1000),
    fixed<cl_uint>(CL_DEVICE_ADDRESS_BITS, 64),
    fixed<cl_version>(CL_DEVICE_NUMERIC_VERSION, CL_MAKE_VERSION(3, 0, 0)),
    fixed<cl_uint>(CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR, 1),
    fixed<cl_uint>(CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT, 1),
    fixed<cl_uint>(CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT, 1),
    fixed<cl_uint>(CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG, 1),
    fixed<cl_uint>(CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT, 1),
    fixed<cl_uint>(CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR, 1),
    fixed<cl_uint>(CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT, 1),
    fixed<cl_uint>(CL_DEVICE_NATIVE_VECTOR_WIDTH_INT, 1),
    fixed<cl_uint>(CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG, 1),
    fixed<cl_uint>(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, 1),
    fixed<cl_uint>(CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, largest_type_size),
    fixed<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG,
                               ieee_754 | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT),
    fixed<cl_device_mem_cache_type>(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, CL_READ_WRITE_CACHE),
    fixed<cl_uint>(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, 64),
    fixed<cl_ulong>(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, 1 << 20),
    fixed<cl_device_local_mem_type>(CL_DEVICE_LOCAL_MEM_TYPE, CL_GLOBAL),
    fixed<cl_bool>(CL_DEVICE_ERROR_CORRECTION_SUPPORT, CL_FALSE),
    fixed<cl_bool>(CL_DEVICE_HOST_UNIFIED_MEMORY, CL_TRUE),
    fixed<cl_bool>(CL_DEVICE_ENDIAN_LITTLE, CL_TRUE),
    fixed<cl_bool>(CL_DEVICE_AVAILABLE, CL_TRUE),
    fixed<cl_bool>(CL_DEVICE_COMPILER_AVAILABLE, CL_TRUE),
    fixed<cl_bool>(CL_DEVICE_LINKER_AVAILABLE, CL_TRUE),
    fixed<cl_bool>(CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, CL_TRUE),
    fixed<size_t>(CL_DEVICE_PROFILING_TIMER_RESOLUTION, 1),
    fixed<size_t>(CL_DEVICE_PRINTF_BUFFER_SIZE, 1 << 20),
    fixed<cl_device_exec_capabilities>(CL_DEVICE_EXECUTION_CAPABILITIES, CL_EXEC_KERNEL),
    fixed<cl_command_queue_properties>(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES,
                                       CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE |
                                           CL_QUEUE_PROFILING_ENABLE),
    fixed<cl_uint>(CL_DEVICE_REFERENCE_COUNT, 1),
    fixed<cl_uint>(CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, 0),
    fixed<cl_uint>(CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT, 0),
    fixed<cl_uint>(CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT, 0),
    fixed<size_t>(CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, 0),
    fixed<cl_device_id>(CL_DEVICE_PARENT_DEVICE, 0),
    fixed<cl_uint>(CL_DEVICE_PARTITION_MAX_SUB_DEVICES, 0),
    fixed<cl_device_partition_property>(CL_DEVICE_PARTITION_PROPERTIES, 0),
    fixed<cl_device_partition_property>(CL_DEVICE_PARTITION_TYPE, 0),
    fixed<cl_device_affinity_domain>(CL_DEVICE_PARTITION_AFFINITY_DOMAIN, 0),
    fixed<cl_uint>(CL_DEVICE_IMAGE_PITCH_ALIGNMENT, 0),
    fixed<cl_uint>(CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, 0),
    fixed<cl_device_svm_capabilities>(CL_DEVICE_SVM_CAPABILITIES, 0),
    fixed<cl_bool>(CL_DEVICE_PIPE_SUPPORT, CL_FALSE),
    fixed<cl_uint>(CL_DEVICE_MAX_PIPE_ARGS, 0),
    fixed<cl_uint>(CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, 0),
    fixed<cl_uint>(CL_DEVICE_PIPE_MAX_PACKET_SIZE, 0),
    fixed<cl_device_device_enqueue_capabilities>(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, 0),
    fixed<cl_command_queue_properties>(CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES, 0),
    fixed<cl_uint>(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, 0),
    fixed<cl_uint>(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, 0),
    fixed<cl_uint>(CL_DEVICE_MAX_ON_DEVICE_QUEUES, 0),
    fixed<cl_uint>(CL_DEVICE_MAX_ON_DEVICE_EVENTS, 0)};

void answer_number(const Answer& answer, std::size_t width, cl_ulong value) {
  if (width == sizeof(cl_uint))
    answer.value<cl_uint>(value);
  else
    answer.value<cl_ulong>(value);
}

cl_name_version named(const std::string& name, cl_version version) {
  cl_name_version entry = {version, {}};
  name.copy(entry.name, sizeof entry.name - 1);
  return entry;
}

std::vector<cl_name_version> all_named(const std::vector<std::string>& names, cl_version version) {
  std::vector<cl_name_version> entries(names.size());
  std::transform(names.begin(), names.end(), entries.begin(),
                 [&](const std::string& name) { return named(name, version); });
  return entries;
}

std::vector<cl_name_version> language_versions(const clforge::DeviceProfile& profile) {
  std::vector<cl_name_version> entries;
  for (const std::string& text : profile.list("CL_DEVICE_OPENCL_C_ALL_VERSIONS")) {
    const int version = clforge::parse_version(text);
    entries.push_back(named("OpenCL C", CL_MAKE_VERSION(version / 100, version / 10 % 10, 0)));
  }
  return entries;
}

cl_device_atomic_capabilities atomic_capabilities(const core::Device& device) {
  const auto bit = [&](const char* feature, cl_device_atomic_capabilities capability) {
    return device.has_feature(feature) ? capability : 0;
  };
  return CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP |
         bit("__opencl_c_atomic_order_acq_rel", CL_DEVICE_ATOMIC_ORDER_ACQ_REL) |
         bit("__opencl_c_atomic_order_seq_cst", CL_DEVICE_ATOMIC_ORDER_SEQ_CST) |
         bit("__opencl_c_atomic_scope_device", CL_DEVICE_ATOMIC_SCOPE_DEVICE) |
         bit("__opencl_c_atomic_scope_all_devices", CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES);
}

void answer_from_profile(const core::Device& device, cl_device_info query, const Answer& answer) {
  const clforge::DeviceProfile& profile = device.profile();
  switch (query) {
  case CL_DEVICE_TYPE:
    return answer.value<cl_device_type>(device.type());
  case CL_DEVICE_PLATFORM:
    return answer.value<cl_platform_id>(the_platform());
  case CL_DEVICE_NAME:
    return answer.text(profile.name());
  case CL_DEVICE_VENDOR:
    return answer.text(platform_name);
  case CL_DRIVER_VERSION:
    return answer.text(CLFORGE_VERSION + report::version_suffix());
  case CL_DEVICE_PROFILE:
    return answer.text(profile.text("CL_DEVICE_PROFILE"));
  case CL_DEVICE_VERSION:
    return answer.text(profile.text("CL_DEVICE_VERSION"));
  case CL_DEVICE_OPENCL_C_VERSION:
    return answer.text(profile.text("CL_DEVICE_OPENCL_C_VERSION"));
  case CL_DEVICE_OPENCL_C_ALL_VERSIONS:
    return answer.list(language_versions(profile));
  case CL_DEVICE_OPENCL_C_FEATURES:
    return answer.list(
        all_named(profile.list("CL_DEVICE_OPENCL_C_FEATURES"), CL_MAKE_VERSION(3, 0, 0)));
  case CL_DEVICE_EXTENSIONS:
    return answer.text(clforge::join(profile.list("CL_DEVICE_EXTENSIONS"), " "));
  case CL_DEVICE_EXTENSIONS_WITH_VERSION:
    return answer.list(all_named(profile.list("CL_DEVICE_EXTENSIONS"), CL_MAKE_VERSION(1, 0, 0)));
  case CL_DEVICE_CXX_FOR_OPENCL_NUMERIC_VERSION_EXT:
    if (!profile.has_extension("cl_ext_cxx_for_opencl"))
      unknown_query(query);
    return answer.value<cl_version>(CL_MAKE_VERSION(1, 0, 0));
  case CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED:
    return answer.text("v0000-01-01-00"); // What a device says that has passed none.
  case CL_DEVICE_IL_VERSION:
  case CL_DEVICE_BUILT_IN_KERNELS:
    return answer.text("");
  case CL_DEVICE_ILS_WITH_VERSION:
  case CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION:
    return answer.nothing();
  case CL_DEVICE_MAX_WORK_ITEM_SIZES:
    return answer.list(device.item_sizes());
  case CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
    return answer.value<size_t>(preferred_group_multiple());
  case CL_DEVICE_IMAGE_SUPPORT:
    return answer.flag(device.has_images());
  case CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT:
    return answer.flag(device.has_non_uniform_groups());
  case CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT:
    return answer.flag(device.has_feature("__opencl_c_generic_address_space"));
  case CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT:
    return answer.flag(device.has_feature("__opencl_c_work_group_collective_functions"));
  case CL_DEVICE_MAX_NUM_SUB_GROUPS:
    return answer.value<cl_uint>(device.has_feature("__opencl_c_subgroups")
                                     ? sub_group_count(device.limit(CL_DEVICE_MAX_WORK_GROUP_SIZE))
                                     : 0);
  case CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS:
    return answer.flag(false);
  case CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES:
    return answer.value<cl_device_atomic_capabilities>(atomic_capabilities(device));
  case CL_DEVICE_ATOMIC_FENCE_CAPABILITIES:
    return answer.value<cl_device_atomic_capabilities>(atomic_capabilities(device) |
                                                       CL_DEVICE_ATOMIC_ORDER_ACQ_REL |
                                                       CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM);
  case CL_DEVICE_DOUBLE_FP_CONFIG:
    return answer.value<cl_device_fp_config>(profile.has_extension("cl_khr_fp64") ? ieee_754 : 0);
  case CL_DEVICE_HALF_FP_CONFIG:
    return answer.value<cl_device_fp_config>(
        profile.has_extension("cl_khr_fp16") ? CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST
                                             : 0);
  case CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE:
    return answer.value<cl_uint>(profile.has_extension("cl_khr_fp64") ? 1 : 0);
  case CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF:
    return answer.value<cl_uint>(profile.has_extension("cl_khr_fp16") ? 1 : 0);
  default:
    unknown_query(query);
  }
}

} // namespace

cl_int clGetDeviceInfo(cl_device_id handle, cl_device_info query, size_t size, void* value,
                       size_t* size_ret) {
  return guard(__func__, [&] {
    require_device(handle, "device");
    const Answer answer{size, value, size_ret};
    const core::Device& device = core::Device::get();
    if (const auto limit = device.find_limit(query))
      return answer_number(answer, limit->width, limit->value);
    for (const Fixed& entry : fixed_answers)
      if (entry.query == query)
        return answer_number(answer, entry.width, entry.value);
    answer_from_profile(device, query, answer);
  });
}
