#include "device/api/memory.hpp"

#include "device/api/answer.hpp"

#include <bit>

using namespace clforge::device;
using namespace clforge::device::api;

namespace {

constexpr cl_mem_flags kernel_access = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY;
constexpr cl_mem_flags host_access =
    CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
constexpr cl_mem_flags host_storage =
    CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;

} // namespace

void api::require_valid_flags(cl_mem_flags flags) {
  const cl_mem_flags unknown = flags & ~(kernel_access | host_access | host_storage);
  require(unknown == 0, CL_INVALID_VALUE, "`flags` has the bits {:#x}, which are no CL_MEM_ flags",
          unknown);
  require(std::popcount(flags & kernel_access) <= 1, CL_INVALID_VALUE,
          "`flags` may have only one of CL_MEM_READ_WRITE, CL_MEM_WRITE_ONLY and CL_MEM_READ_ONLY");
  require(std::popcount(flags & host_access) <= 1, CL_INVALID_VALUE,
          "`flags` may have only one of CL_MEM_HOST_WRITE_ONLY, CL_MEM_HOST_READ_ONLY and "
          "CL_MEM_HOST_NO_ACCESS");
  require(!(flags & CL_MEM_USE_HOST_PTR) || (flags & host_storage) == CL_MEM_USE_HOST_PTR,
          CL_INVALID_VALUE,
          "`flags` may not have CL_MEM_USE_HOST_PTR with CL_MEM_ALLOC_HOST_PTR or "
          "CL_MEM_COPY_HOST_PTR");
}

cl_mem_flags api::own_flags(cl_mem_flags flags, const void* host_ptr) {
  require_valid_flags(flags);
  if (flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR))
    require(host_ptr != nullptr, CL_INVALID_HOST_PTR,
            "`host_ptr` is null, and `flags` has CL_MEM_USE_HOST_PTR or CL_MEM_COPY_HOST_PTR");
  else
    require(!host_ptr, CL_INVALID_HOST_PTR,
            "`host_ptr` is given, so `flags` needs CL_MEM_USE_HOST_PTR or CL_MEM_COPY_HOST_PTR");
  return flags == 0 ? CL_MEM_READ_WRITE : flags;
}

cl_mem_flags api::view_flags(cl_mem_flags flags, const core::Memory& parent) {
  require_valid_flags(flags);
  require(!(flags & host_storage), CL_INVALID_VALUE,
          "`flags` may not have a CL_MEM_..._HOST_PTR flag, since the storage is the buffer's");
  const cl_mem_flags kernel_limit = parent.flags & (CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY);
  require(kernel_limit == 0 || !(flags & kernel_access & ~kernel_limit), CL_INVALID_VALUE,
          "`flags` gives kernels more access than the buffer's own flags do");
  const cl_mem_flags host_limit = parent.flags & host_access;
  require(host_limit == 0 || !(flags & host_access & ~host_limit & ~CL_MEM_HOST_NO_ACCESS),
          CL_INVALID_VALUE, "`flags` gives the host more access than the buffer's own flags do");
  for (const cl_mem_flags group : {kernel_access, host_access, host_storage})
    if (!(flags & group))
      flags |= parent.flags & group;
  return flags;
}

std::vector<cl_mem_properties> api::memory_properties(const cl_mem_properties* properties) {
  if (properties && *properties != 0)
    refuse(CL_INVALID_PROPERTY, "`properties` names {:#x}, and this device has no such property",
           *properties);
  return property_list(properties, CL_INVALID_PROPERTY);
}

SharedMemory api::as_buffer(SharedMemory memory, Name name) {
  if (memory->type != CL_MEM_OBJECT_BUFFER)
    refuse(CL_INVALID_MEM_OBJECT, "{} is an image, and must be a buffer", name.text());
  return memory;
}

std::shared_ptr<core::Image> api::as_image(const SharedMemory& memory, Name name) {
  if (memory->type == CL_MEM_OBJECT_BUFFER)
    refuse(CL_INVALID_MEM_OBJECT, "{} is a buffer, and must be an image", name.text());
  return std::static_pointer_cast<core::Image>(memory);
}

cl_int clRetainMemObject(cl_mem memobj) {
  return retain(__func__, memobj, "memobj");
}

cl_int clReleaseMemObject(cl_mem memobj) {
  return release(__func__, memobj, "memobj");
}

cl_int clSetMemObjectDestructorCallback(cl_mem handle, void(CL_CALLBACK* pfn_notify)(cl_mem, void*),
                                        void* user_data) {
  return guard(__func__, [&] {
    const auto memory = find(handle, "memobj");
    require(pfn_notify != nullptr, CL_INVALID_VALUE, "`pfn_notify` must not be null");
    memory->add_destructor_callback([=] { pfn_notify(handle, user_data); });
  });
}

cl_int clGetMemObjectInfo(cl_mem handle, cl_mem_info query, size_t size, void* value,
                          size_t* size_ret) {
  return guard(__func__, [&] {
    const auto memory = find(handle, "memobj");
    const Answer answer{size, value, size_ret};
    switch (query) {
    case CL_MEM_TYPE:
      return answer.value<cl_mem_object_type>(memory->type);
    case CL_MEM_FLAGS:
      return answer.value<cl_mem_flags>(memory->flags);
    case CL_MEM_SIZE:
      return answer.value<size_t>(memory->size);
    case CL_MEM_HOST_PTR:
      return answer.value<void*>(memory->flags & CL_MEM_USE_HOST_PTR ? memory->data() : nullptr);
    case CL_MEM_MAP_COUNT:
      return answer.value<cl_uint>(memory->map_count());
    case CL_MEM_REFERENCE_COUNT:
      return answer.value<cl_uint>(reference_count(*memory));
    case CL_MEM_CONTEXT:
      return answer.value<cl_context>(handle_of(memory->context()));
    case CL_MEM_ASSOCIATED_MEMOBJECT:
      return answer.value<cl_mem>(handle_of(memory->parent));
    case CL_MEM_OFFSET:
      return answer.value<size_t>(memory->offset);
    case CL_MEM_USES_SVM_POINTER:
      return answer.flag(false);
    case CL_MEM_PROPERTIES:
      return answer.list(memory->properties);
    default:
      unknown_query(query);
    }
  });
}
