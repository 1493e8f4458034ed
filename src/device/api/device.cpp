#include "device/api/device.hpp"

#include "device/builtins/abi.h"
#include "device/core/device.hpp"
#include "device/core/event.hpp"
#include "device/settings.hpp"

#include <algorithm>

using namespace clforge::device;
using namespace clforge::device::api;

void api::require_device_of_type(cl_device_type type) {
  constexpr cl_device_type known = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_CPU |
                                   CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR |
                                   CL_DEVICE_TYPE_CUSTOM;
  require(type == CL_DEVICE_TYPE_ALL || (type != 0 && !(type & ~known)), CL_INVALID_DEVICE_TYPE,
          "`device_type` {:#x} is no set of CL_DEVICE_TYPE_ bits", type);
  require(core::Device::get().answers(type), CL_DEVICE_NOT_FOUND,
          "the built-in device is not of `device_type` {:#x}; with {}=any it is of every type",
          type, type_variable);
}

void api::require_device_list(cl_uint num_devices, const cl_device_id* device_list) {
  require((num_devices == 0) == (device_list == nullptr), CL_INVALID_VALUE,
          "`num_devices` is {}, so `device_list` must {}be null", num_devices,
          device_list ? "" : "not ");
  for (cl_uint i = 0; i < num_devices; ++i)
    require_device(device_list[i], {"device_list", i});
}

std::size_t api::preferred_group_multiple() {
  return std::min<std::size_t>(CLFORGE_SUB_GROUP_SIZE,
                               core::Device::get().limit(CL_DEVICE_MAX_WORK_GROUP_SIZE));
}

std::size_t api::sub_group_count(std::size_t work_items) {
  return (work_items + CLFORGE_SUB_GROUP_SIZE - 1) / CLFORGE_SUB_GROUP_SIZE;
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type device_type, cl_uint num_entries,
                      cl_device_id* devices, cl_uint* num_devices) {
  return guard(__func__, [&] {
    require_platform(platform, "platform");
    require(num_entries != 0 || !devices, CL_INVALID_VALUE,
            "`num_entries` must not be 0 when `devices` is given");
    require(devices || num_devices, CL_INVALID_VALUE,
            "`devices` and `num_devices` must not both be null");
    if (num_devices)
      *num_devices = 0;
    require_device_of_type(device_type);
    if (devices)
      devices[0] = the_device();
    if (num_devices)
      *num_devices = 1;
  });
}

cl_int clRetainDevice(cl_device_id device) {
  return guard(__func__, [&] { require_device(device, "device"); });
}

cl_int clReleaseDevice(cl_device_id device) {
  return guard(__func__, [&] { require_device(device, "device"); });
}

cl_int clGetDeviceAndHostTimer(cl_device_id device, cl_ulong* device_timestamp,
                               cl_ulong* host_timestamp) {
  return guard(__func__, [&] {
    require_device(device, "device");
    require_pointer(device_timestamp, "device_timestamp");
    require_pointer(host_timestamp, "host_timestamp");
    *device_timestamp = *host_timestamp = core::now();
  });
}

cl_int clGetHostTimer(cl_device_id device, cl_ulong* host_timestamp) {
  return guard(__func__, [&] {
    require_device(device, "device");
    require_pointer(host_timestamp, "host_timestamp");
    *host_timestamp = core::now();
  });
}
