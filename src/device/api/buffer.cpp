#include "device/api/memory.hpp"
#include "device/core/device.hpp"

#include <cstring>

using namespace clforge::device;
using namespace clforge::device::api;

namespace {

cl_mem new_buffer(cl_context handle, const cl_mem_properties* properties, cl_mem_flags flags,
                  size_t size, void* host_ptr) {
  const auto context = find(handle, "context");
  auto list = memory_properties(properties);
  flags = own_flags(flags, host_ptr);
  const std::size_t limit = core::Device::get().limit(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  require(size != 0 && size <= limit, CL_INVALID_BUFFER_SIZE,
          "`size` is {}, and must be from 1 to CL_DEVICE_MAX_MEM_ALLOC_SIZE ({})", size, limit);
  const auto buffer = make<core::Memory>(context, CL_MEM_OBJECT_BUFFER, flags, size, host_ptr);
  buffer->properties = std::move(list);
  if (flags & CL_MEM_COPY_HOST_PTR)
    std::memcpy(buffer->data(), host_ptr, size);
  return publish(buffer);
}

} // namespace

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host_ptr,
                      cl_int* errcode_ret) {
  return create(__func__, errcode_ret,
                [&] { return new_buffer(context, nullptr, flags, size, host_ptr); });
}

cl_mem clCreateBufferWithProperties(cl_context context, const cl_mem_properties* properties,
                                    cl_mem_flags flags, size_t size, void* host_ptr,
                                    cl_int* errcode_ret) {
  return create(__func__, errcode_ret,
                [&] { return new_buffer(context, properties, flags, size, host_ptr); });
}

cl_mem clCreateSubBuffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type create_type,
                         const void* create_info, cl_int* errcode_ret) {
  return create(__func__, errcode_ret, [&] {
    const auto parent = as_buffer(find(buffer, "buffer"), "buffer");
    require(!parent->parent, CL_INVALID_MEM_OBJECT,
            "`buffer` is a sub-buffer, which cannot have sub-buffers");
    flags = view_flags(flags, *parent);
    require(create_type == CL_BUFFER_CREATE_TYPE_REGION, CL_INVALID_VALUE,
            "`buffer_create_type` {:#x} is not CL_BUFFER_CREATE_TYPE_REGION", create_type);
    require_pointer(create_info, "buffer_create_info");
    const auto& region = *static_cast<const cl_buffer_region*>(create_info);
    require(region.size != 0, CL_INVALID_BUFFER_SIZE, "`buffer_create_info->size` must not be 0");
    buffer_range(*parent, "buffer", region.origin, "buffer_create_info->origin", region.size);
    const std::size_t alignment = core::Device::get().limit(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
    require(region.origin % alignment == 0, CL_MISALIGNED_SUB_BUFFER_OFFSET,
            "`buffer_create_info->origin` is {}, and must be a multiple of {} bytes "
            "(CL_DEVICE_MEM_BASE_ADDR_ALIGN)",
            region.origin, alignment);
    return publish(
        make<core::Memory>(parent, CL_MEM_OBJECT_BUFFER, flags, region.origin, region.size));
  });
}
