#include "device/api/answer.hpp"
#include "device/api/handles.hpp"
#include "device/core/device.hpp"
#include "device/report/journal.hpp"
#include "device/report/report.hpp"
#include "device/settings.hpp"

#include <CL/cl_ext.h>

#include <cstdio>

using namespace clforge::device;
using namespace clforge::device::api;

namespace {

// No context exists yet to tell, and a platform that is just absent would be a riddle.
bool has_device() {
  static const bool usable = [] {
    try {
      core::Device::get();
      report::reached(report::Milestone::device_loaded);
      return true;
    } catch (const std::exception& error) {
      std::fprintf(stderr, "clforge: the built-in device cannot start: %s\n", error.what());
      return false;
    }
  }();
  return usable;
}

cl_int list_platforms(const char* function, cl_uint num_entries, cl_platform_id* platforms,
                      cl_uint* num_platforms) {
  return guard(function, [&] {
    require(num_entries != 0 || !platforms, CL_INVALID_VALUE,
            "`num_entries` must not be 0 when `platforms` is given");
    require(platforms || num_platforms, CL_INVALID_VALUE,
            "`platforms` and `num_platforms` must not both be null");
    if (num_platforms)
      *num_platforms = has_device() ? 1 : 0;
    require(has_device(), CL_PLATFORM_NOT_FOUND_KHR, "a CLFORGE_DEVICE_ variable is malformed");
    if (platforms)
      platforms[0] = the_platform();
  });
}

} // namespace

cl_int clGetPlatformIDs(cl_uint num_entries, cl_platform_id* platforms, cl_uint* num_platforms) {
  return list_platforms(__func__, num_entries, platforms, num_platforms);
}

cl_int clIcdGetPlatformIDsKHR(cl_uint num_entries, cl_platform_id* platforms,
                              cl_uint* num_platforms) {
  return list_platforms(__func__, num_entries, platforms, num_platforms);
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info query, size_t size, void* value,
                         size_t* size_ret) {
  return guard(__func__, [&] {
    require_platform(platform, "platform");
    const Answer answer{size, value, size_ret};
    switch (query) {
    case CL_PLATFORM_PROFILE:
      return answer.text("FULL_PROFILE");
    case CL_PLATFORM_VERSION:
      // Boost.Compute's cache keys on this, and not on CL_DRIVER_VERSION.
      return answer.text("OpenCL 3.0 clforge " CLFORGE_VERSION + report::version_suffix());
    case CL_PLATFORM_NUMERIC_VERSION:
      return answer.value<cl_version>(CL_MAKE_VERSION(3, 0, 0));
    case CL_PLATFORM_NAME:
    case CL_PLATFORM_VENDOR:
      return answer.text(platform_name);
    case CL_PLATFORM_EXTENSIONS:
      return answer.text("cl_khr_icd");
    case CL_PLATFORM_EXTENSIONS_WITH_VERSION:
      return answer.value<cl_name_version>({CL_MAKE_VERSION(1, 0, 0), "cl_khr_icd"});
    case CL_PLATFORM_ICD_SUFFIX_KHR:
      return answer.text("CLFORGE");
    case CL_PLATFORM_HOST_TIMER_RESOLUTION:
      return answer.value<cl_ulong>(1);
    default:
      unknown_query(query);
    }
  });
}

void* clGetExtensionFunctionAddress(const char* func_name) {
  const std::string_view name = func_name ? func_name : "";
  if (name == "clIcdGetPlatformIDsKHR")
    return reinterpret_cast<void*>(clIcdGetPlatformIDsKHR);
  if (name == "clGetKernelSubGroupInfoKHR")
    return reinterpret_cast<void*>(clGetKernelSubGroupInfoKHR);
  return nullptr;
}

void* clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char* func_name) {
  return platform == the_platform() ? clGetExtensionFunctionAddress(func_name) : nullptr;
}

cl_int clUnloadPlatformCompiler(cl_platform_id platform) {
  return guard(__func__, [&] {
    require(platform != nullptr, CL_INVALID_PLATFORM, "`platform` must not be null");
    require_platform(platform, "platform");
  });
}

cl_int clUnloadCompiler() {
  return CL_SUCCESS;
}
