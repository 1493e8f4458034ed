#include "device/api/answer.hpp"
#include "device/api/device.hpp"

using namespace clforge::device;
using namespace clforge::device::api;

namespace {

using Notify = void(CL_CALLBACK*)(const char*, const void*, size_t, void*);

std::shared_ptr<core::Context> new_context(const cl_context_properties* properties, Notify notify,
                                           void* user_data) {
  require_callback_for(user_data, notify != nullptr);
  std::vector<cl_context_properties> list = property_list(properties, CL_INVALID_PROPERTY);
  for (std::size_t i = 0; i + 1 < list.size(); i += 2) {
    if (list[i] == CL_CONTEXT_PLATFORM)
      require(list[i + 1] == reinterpret_cast<cl_context_properties>(the_platform()),
              CL_INVALID_PLATFORM, "CL_CONTEXT_PLATFORM in `properties` is not clforge's platform");
    else if (list[i] == CL_CONTEXT_INTEROP_USER_SYNC)
      require(list[i + 1] == CL_TRUE || list[i + 1] == CL_FALSE, CL_INVALID_PROPERTY,
              "CL_CONTEXT_INTEROP_USER_SYNC in `properties` must be CL_TRUE or CL_FALSE");
    else
      refuse(CL_INVALID_PROPERTY, "`properties` names {:#x}, which this platform does not have",
             list[i]);
  }
  core::Context::Listener listener;
  if (notify)
    listener = [=](const std::string& text) { notify(text.c_str(), nullptr, 0, user_data); };
  return make<core::Context>(std::move(list), std::move(listener));
}

} // namespace

cl_context clCreateContext(const cl_context_properties* properties, cl_uint num_devices,
                           const cl_device_id* devices, Notify pfn_notify, void* user_data,
                           cl_int* errcode_ret) {
  return create(__func__, errcode_ret, [&] {
    const auto context = new_context(properties, pfn_notify, user_data);
    require_pointer(devices, "devices");
    require(num_devices != 0, CL_INVALID_VALUE, "`num_devices` must not be 0");
    for (cl_uint i = 0; i < num_devices; ++i)
      require_device(devices[i], {"devices", i});
    return publish(context);
  });
}

cl_context clCreateContextFromType(const cl_context_properties* properties,
                                   cl_device_type device_type, Notify pfn_notify, void* user_data,
                                   cl_int* errcode_ret) {
  return create(__func__, errcode_ret, [&] {
    const auto context = new_context(properties, pfn_notify, user_data);
    require_device_of_type(device_type);
    return publish(context);
  });
}

cl_int clRetainContext(cl_context context) {
  return retain(__func__, context, "context");
}

cl_int clReleaseContext(cl_context context) {
  return release(__func__, context, "context");
}

cl_int clGetContextInfo(cl_context handle, cl_context_info query, size_t size, void* value,
                        size_t* size_ret) {
  return guard(__func__, [&] {
    const auto context = find(handle, "context");
    const Answer answer{size, value, size_ret};
    switch (query) {
    case CL_CONTEXT_REFERENCE_COUNT:
      return answer.value<cl_uint>(reference_count(*context));
    case CL_CONTEXT_NUM_DEVICES:
      return answer.value<cl_uint>(1);
    case CL_CONTEXT_DEVICES:
      return answer.value<cl_device_id>(the_device());
    case CL_CONTEXT_PROPERTIES:
      return answer.list(context->properties);
    default:
      unknown_query(query);
    }
  });
}

cl_int clSetContextDestructorCallback(cl_context handle,
                                      void(CL_CALLBACK* pfn_notify)(cl_context, void*),
                                      void* user_data) {
  return guard(__func__, [&] {
    const auto context = find(handle, "context");
    require(pfn_notify != nullptr, CL_INVALID_VALUE, "`pfn_notify` must not be null");
    context->add_destructor_callback([=] { pfn_notify(handle, user_data); });
  });
}
