#include "agent/device_queries.hpp"

#include "base/text.hpp"

#include <CL/cl_ext.h>

#include <cstring>
#include <initializer_list>

#define N(constant)                                                                                \
  Named {                                                                                          \
    #constant, constant                                                                            \
  }

namespace clforge::agent {
namespace {

struct Named {
  const char* name;
  cl_ulong value;
};

using Names = std::initializer_list<Named>;
using Value = DeviceProfile::Value;
using Texts = std::vector<std::string>;

constexpr Names platform_texts = {N(CL_PLATFORM_NAME), N(CL_PLATFORM_VENDOR),
                                  N(CL_PLATFORM_VERSION), N(CL_PLATFORM_PROFILE)};

constexpr Names texts = {N(CL_DEVICE_NAME),
                         N(CL_DEVICE_VENDOR),
                         N(CL_DEVICE_VERSION),
                         N(CL_DEVICE_PROFILE),
                         N(CL_DRIVER_VERSION),
                         N(CL_DEVICE_OPENCL_C_VERSION),
                         N(CL_DEVICE_IL_VERSION),
                         N(CL_DEVICE_BUILT_IN_KERNELS),
                         N(CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED)};

constexpr Names flags = {N(CL_DEVICE_AVAILABLE),
                         N(CL_DEVICE_COMPILER_AVAILABLE),
                         N(CL_DEVICE_LINKER_AVAILABLE),
                         N(CL_DEVICE_ENDIAN_LITTLE),
                         N(CL_DEVICE_ERROR_CORRECTION_SUPPORT),
                         N(CL_DEVICE_HOST_UNIFIED_MEMORY),
                         N(CL_DEVICE_IMAGE_SUPPORT),
                         N(CL_DEVICE_PREFERRED_INTEROP_USER_SYNC),
                         N(CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS),
                         N(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT),
                         N(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT),
                         N(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT),
                         N(CL_DEVICE_PIPE_SUPPORT)};

constexpr Names numbers = {N(CL_DEVICE_VENDOR_ID),
                           N(CL_DEVICE_ADDRESS_BITS),
                           N(CL_DEVICE_MAX_COMPUTE_UNITS),
                           N(CL_DEVICE_MAX_CLOCK_FREQUENCY),
                           N(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS),
                           N(CL_DEVICE_MAX_WORK_GROUP_SIZE),
                           N(CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE),
                           N(CL_DEVICE_MAX_NUM_SUB_GROUPS),
                           N(CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR),
                           N(CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT),
                           N(CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT),
                           N(CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG),
                           N(CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF),
                           N(CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT),
                           N(CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE),
                           N(CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR),
                           N(CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT),
                           N(CL_DEVICE_NATIVE_VECTOR_WIDTH_INT),
                           N(CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG),
                           N(CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF),
                           N(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT),
                           N(CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE),
                           N(CL_DEVICE_GLOBAL_MEM_SIZE),
                           N(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE),
                           N(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE),
                           N(CL_DEVICE_MAX_MEM_ALLOC_SIZE),
                           N(CL_DEVICE_LOCAL_MEM_SIZE),
                           N(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE),
                           N(CL_DEVICE_MAX_CONSTANT_ARGS),
                           N(CL_DEVICE_MAX_PARAMETER_SIZE),
                           N(CL_DEVICE_MEM_BASE_ADDR_ALIGN),
                           N(CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE),
                           N(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE),
                           N(CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE),
                           N(CL_DEVICE_MAX_SAMPLERS),
                           N(CL_DEVICE_MAX_READ_IMAGE_ARGS),
                           N(CL_DEVICE_MAX_WRITE_IMAGE_ARGS),
                           N(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS),
                           N(CL_DEVICE_IMAGE2D_MAX_WIDTH),
                           N(CL_DEVICE_IMAGE2D_MAX_HEIGHT),
                           N(CL_DEVICE_IMAGE3D_MAX_WIDTH),
                           N(CL_DEVICE_IMAGE3D_MAX_HEIGHT),
                           N(CL_DEVICE_IMAGE3D_MAX_DEPTH),
                           N(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE),
                           N(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE),
                           N(CL_DEVICE_IMAGE_PITCH_ALIGNMENT),
                           N(CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT),
                           N(CL_DEVICE_MAX_PIPE_ARGS),
                           N(CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS),
                           N(CL_DEVICE_PIPE_MAX_PACKET_SIZE),
                           N(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE),
                           N(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE),
                           N(CL_DEVICE_MAX_ON_DEVICE_QUEUES),
                           N(CL_DEVICE_MAX_ON_DEVICE_EVENTS),
                           N(CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT),
                           N(CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT),
                           N(CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT),
                           N(CL_DEVICE_PARTITION_MAX_SUB_DEVICES),
                           N(CL_DEVICE_PRINTF_BUFFER_SIZE),
                           N(CL_DEVICE_PROFILING_TIMER_RESOLUTION)};

constexpr Names float_bits = {N(CL_FP_DENORM),           N(CL_FP_INF_NAN),
                              N(CL_FP_ROUND_TO_NEAREST), N(CL_FP_ROUND_TO_ZERO),
                              N(CL_FP_ROUND_TO_INF),     N(CL_FP_FMA),
                              N(CL_FP_SOFT_FLOAT),       N(CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT)};

constexpr Names atomic_bits = {
    N(CL_DEVICE_ATOMIC_ORDER_RELAXED),    N(CL_DEVICE_ATOMIC_ORDER_ACQ_REL),
    N(CL_DEVICE_ATOMIC_ORDER_SEQ_CST),    N(CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM),
    N(CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP), N(CL_DEVICE_ATOMIC_SCOPE_DEVICE),
    N(CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES)};

template <class T>
std::vector<T> items_of(const std::string& answer) {
  std::vector<T> items(answer.size() / sizeof(T));
  if (!items.empty())
    std::memcpy(items.data(), answer.data(), items.size() * sizeof(T));
  return items;
}

// The answer's own size says which integer type the query has.
std::uint64_t as_number(const std::string& answer) {
  if (answer.size() == sizeof(cl_uint))
    return items_of<cl_uint>(answer)[0];
  return answer.size() == sizeof(cl_ulong) ? items_of<cl_ulong>(answer)[0] : 0;
}

std::string as_text(const std::string& answer) {
  return std::string(trim(std::string_view(answer).substr(0, answer.find('\0'))));
}

Texts as_words(const std::string& answer) {
  return words(as_text(answer));
}

std::vector<std::uint64_t> as_sizes(const std::string& answer) {
  const auto sizes = items_of<std::size_t>(answer);
  return {sizes.begin(), sizes.end()};
}

Texts as_names(const std::string& answer) {
  Texts names;
  for (const cl_name_version& item : items_of<cl_name_version>(answer))
    names.push_back(as_text({item.name, sizeof item.name}));
  return names;
}

Texts as_versions(const std::string& answer) {
  Texts versions;
  for (const cl_name_version& item : items_of<cl_name_version>(answer))
    versions.push_back(std::to_string(CL_VERSION_MAJOR(item.version)) + "." +
                       std::to_string(CL_VERSION_MINOR(item.version)));
  return versions;
}

auto as_bits(Names bits) {
  return [bits](const std::string& answer) {
    Texts names;
    for (const Named& bit : bits)
      if (as_number(answer) & bit.value)
        names.emplace_back(bit.name);
    return names;
  };
}

auto as_one_of(Names choices) {
  return [choices](const std::string& answer) {
    for (const Named& choice : choices)
      if (as_number(answer) == choice.value)
        return std::string(choice.name);
    return std::string("CL_NONE");
  };
}

// Gives a function that records what `get` answers for `object`, converted by its second argument.
template <class Getter, class Object>
auto asker(DeviceProfile& profile, Getter get, Object object) {
  return [&profile, get, object](Names queries, const auto& convert) {
    for (const Named& query : queries) {
      const auto answer = query_list<char>(get, object, static_cast<cl_uint>(query.value));
      if (!answer.empty())
        profile.info[query.name] = Value(convert(std::string(answer.begin(), answer.end())));
    }
  };
}

} // namespace

DeviceProfile query_profile(const Api& api, cl_device_id device) {
  DeviceProfile profile;
  const auto ask_platform = asker(profile, api.clGetPlatformInfo, platform_of(api, device));
  ask_platform(platform_texts, as_text);
  ask_platform({N(CL_PLATFORM_EXTENSIONS)}, as_words);

  const auto ask = asker(profile, api.clGetDeviceInfo, device);
  ask(texts, as_text);
  ask(flags, [](const std::string& answer) { return as_number(answer) != 0; });
  ask(numbers, as_number);
  ask({N(CL_DEVICE_EXTENSIONS)}, as_words);
  ask({N(CL_DEVICE_MAX_WORK_ITEM_SIZES)}, as_sizes);
  ask({N(CL_DEVICE_OPENCL_C_FEATURES)}, as_names);
  ask({N(CL_DEVICE_OPENCL_C_ALL_VERSIONS)}, as_versions);
  ask({N(CL_DEVICE_TYPE)}, as_bits({N(CL_DEVICE_TYPE_CPU), N(CL_DEVICE_TYPE_GPU),
                                    N(CL_DEVICE_TYPE_ACCELERATOR), N(CL_DEVICE_TYPE_CUSTOM)}));
  ask({N(CL_DEVICE_HALF_FP_CONFIG), N(CL_DEVICE_SINGLE_FP_CONFIG), N(CL_DEVICE_DOUBLE_FP_CONFIG)},
      as_bits(float_bits));
  ask({N(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES), N(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES)},
      as_bits(atomic_bits));
  ask({N(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES), N(CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES)},
      as_bits({N(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE), N(CL_QUEUE_PROFILING_ENABLE)}));
  ask({N(CL_DEVICE_EXECUTION_CAPABILITIES)},
      as_bits({N(CL_EXEC_KERNEL), N(CL_EXEC_NATIVE_KERNEL)}));
  ask({N(CL_DEVICE_SVM_CAPABILITIES)},
      as_bits({N(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER), N(CL_DEVICE_SVM_FINE_GRAIN_BUFFER),
               N(CL_DEVICE_SVM_FINE_GRAIN_SYSTEM), N(CL_DEVICE_SVM_ATOMICS)}));
  ask({N(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES)},
      as_bits({N(CL_DEVICE_QUEUE_SUPPORTED), N(CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT)}));
  ask({N(CL_DEVICE_LOCAL_MEM_TYPE)}, as_one_of({N(CL_LOCAL), N(CL_GLOBAL)}));
  ask({N(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE)},
      as_one_of({N(CL_READ_ONLY_CACHE), N(CL_READ_WRITE_CACHE)}));
  return profile;
}

} // namespace clforge::agent
