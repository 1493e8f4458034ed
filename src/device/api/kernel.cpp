#include "device/api/kernel.hpp"

#include "base/text.hpp"
#include "device/api/answer.hpp"
#include "device/api/device.hpp"
#include "device/api/program.hpp"
#include "device/core/device.hpp"

#include <CL/cl_ext.h>

#include <algorithm>

using namespace clforge::device;
using namespace clforge::device::api;

namespace {

cl_kernel new_kernel(const std::shared_ptr<core::Program>& program,
                     const std::shared_ptr<const jit::Program>& executable,
                     const jit::Kernel* code) {
  return publish(make<core::Kernel>(program, std::shared_ptr<const jit::Kernel>(executable, code)));
}

std::size_t group_limit() {
  return core::Device::get().limit(CL_DEVICE_MAX_WORK_GROUP_SIZE);
}

// The work-items of the local size that a query about sub-groups gives.
std::size_t items_in(size_t input_size, const void* input) {
  const std::size_t dimensions = input_size / sizeof(size_t);
  require(input && input_size % sizeof(size_t) == 0 && dimensions >= 1 && dimensions <= 3,
          CL_INVALID_VALUE, "`input_value` must be a local size of one to three `size_t`");
  std::size_t items = 1;
  for (std::size_t i = 0; i < dimensions; ++i)
    items = core::saturating_multiply(items, static_cast<const size_t*>(input)[i]);
  return items;
}

// All zeros if no work-group can have that many sub-groups.
void answer_local_size(const Answer& answer, size_t input_size, const void* input) {
  require(input && input_size == sizeof(size_t), CL_INVALID_VALUE,
          "`input_value` must be one `size_t`, the count of sub-groups");
  const std::size_t items =
      core::saturating_multiply(*static_cast<const size_t*>(input), CLFORGE_SUB_GROUP_SIZE);
  const bool fits = items != 0 && items <= core::Device::get().item_sizes()[0];
  std::vector<size_t> sizes(std::clamp<std::size_t>(answer.capacity / sizeof(size_t), 1, 3),
                            fits ? 1 : 0);
  sizes[0] = fits ? items : 0;
  answer.list(sizes);
}

cl_int get_sub_group_info(const char* function, cl_kernel kernel, cl_device_id device,
                          cl_kernel_sub_group_info query, size_t input_size, const void* input,
                          const Answer& answer) {
  return guard(function, [&] {
    find(kernel, "kernel");
    require_device(device ? device : the_device(), "device");
    require(core::Device::get().has_feature("__opencl_c_subgroups"), CL_INVALID_OPERATION,
            "the profile that the device has taken on has no sub-groups");
    switch (query) {
    case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
      return answer.value<size_t>(
          std::min<std::size_t>(CLFORGE_SUB_GROUP_SIZE, items_in(input_size, input)));
    case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE:
      return answer.value<size_t>(sub_group_count(items_in(input_size, input)));
    case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT:
      return answer_local_size(answer, input_size, input);
    case CL_KERNEL_MAX_NUM_SUB_GROUPS:
      return answer.value<size_t>(sub_group_count(group_limit()));
    case CL_KERNEL_COMPILE_NUM_SUB_GROUPS:
      return answer.value<size_t>(0);
    default:
      unknown_query(query);
    }
  });
}

} // namespace

cl_kernel clCreateKernel(cl_program handle, const char* kernel_name, cl_int* errcode_ret) {
  return create(__func__, errcode_ret, [&] {
    const auto program = find(handle, "program");
    const auto executable = executable_of(*program);
    require_pointer(kernel_name, "kernel_name");
    for (const jit::Kernel* code : executable->kernels())
      if (code->signature().name == kernel_name)
        return new_kernel(program, executable, code);
    refuse(CL_INVALID_KERNEL_NAME, "`kernel_name` is `{}`, and the kernels of `program` are: {}",
           kernel_name,
           executable->kernels().empty() ? "none" : clforge::join(kernel_names(*executable), ", "));
  });
}

cl_int clCreateKernelsInProgram(cl_program handle, cl_uint num_kernels, cl_kernel* kernels,
                                cl_uint* num_kernels_ret) {
  return guard(__func__, [&] {
    const auto program = find(handle, "program");
    const auto executable = executable_of(*program);
    const auto all = executable->kernels();
    require(!kernels || num_kernels >= all.size(), CL_INVALID_VALUE,
            "`num_kernels` is {}, and `program` has {}", num_kernels, all.size());
    for (std::size_t i = 0; kernels && i < all.size(); ++i)
      kernels[i] = new_kernel(program, executable, all[i]);
    if (num_kernels_ret)
      *num_kernels_ret = all.size();
  });
}

cl_kernel clCloneKernel(cl_kernel source_kernel, cl_int* errcode_ret) {
  return create(__func__, errcode_ret, [&] {
    const auto source = find(source_kernel, "source_kernel");
    const auto clone = make<core::Kernel>(source->program, source->code);
    const core::Kernel::Arguments arguments = source->arguments();
    for (std::size_t i = 0; i < arguments.size(); ++i)
      if (arguments[i])
        clone->set(i, *arguments[i]);
    return publish(clone);
  });
}

cl_int clRetainKernel(cl_kernel kernel) {
  return retain(__func__, kernel, "kernel");
}

cl_int clReleaseKernel(cl_kernel kernel) {
  return release(__func__, kernel, "kernel");
}

cl_int clGetKernelInfo(cl_kernel handle, cl_kernel_info query, size_t size, void* value,
                       size_t* size_ret) {
  return guard(__func__, [&] {
    const auto kernel = find(handle, "kernel");
    const Answer answer{size, value, size_ret};
    switch (query) {
    case CL_KERNEL_FUNCTION_NAME:
      return answer.text(kernel->signature().name);
    case CL_KERNEL_NUM_ARGS:
      return answer.value<cl_uint>(kernel->signature().parameters.size());
    case CL_KERNEL_REFERENCE_COUNT:
      return answer.value<cl_uint>(reference_count(*kernel));
    case CL_KERNEL_CONTEXT:
      return answer.value<cl_context>(handle_of(kernel->context()));
    case CL_KERNEL_PROGRAM:
      return answer.value<cl_program>(handle_of(kernel->program));
    case CL_KERNEL_ATTRIBUTES:
      return answer.text(kernel->signature().attributes);
    default:
      unknown_query(query);
    }
  });
}

cl_int clGetKernelWorkGroupInfo(cl_kernel handle, cl_device_id device,
                                cl_kernel_work_group_info query, size_t size, void* value,
                                size_t* size_ret) {
  return guard(__func__, [&] {
    const auto kernel = find(handle, "kernel");
    require_device(device ? device : the_device(), "device");
    const Answer answer{size, value, size_ret};
    switch (query) {
    case CL_KERNEL_WORK_GROUP_SIZE:
      return answer.value<size_t>(group_limit());
    case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
      return answer.list(kernel->signature().required_local_size);
    case CL_KERNEL_LOCAL_MEM_SIZE:
      return answer.value<cl_ulong>(kernel->local_bytes(kernel->arguments()));
    case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
      return answer.value<size_t>(preferred_group_multiple());
    case CL_KERNEL_PRIVATE_MEM_SIZE:
      return answer.value<cl_ulong>(kernel->signature().private_bytes);
    case CL_KERNEL_GLOBAL_WORK_SIZE:
      refuse(CL_INVALID_VALUE,
             "`param_name` CL_KERNEL_GLOBAL_WORK_SIZE is for built-in kernels and custom devices");
    default:
      unknown_query(query);
    }
  });
}

cl_int clGetKernelSubGroupInfo(cl_kernel kernel, cl_device_id device,
                               cl_kernel_sub_group_info query, size_t input_size, const void* input,
                               size_t size, void* value, size_t* size_ret) {
  return get_sub_group_info(__func__, kernel, device, query, input_size, input,
                            {size, value, size_ret});
}

cl_int clGetKernelSubGroupInfoKHR(cl_kernel kernel, cl_device_id device,
                                  cl_kernel_sub_group_info query, size_t input_size,
                                  const void* input, size_t size, void* value, size_t* size_ret) {
  return get_sub_group_info(__func__, kernel, device, query, input_size, input,
                            {size, value, size_ret});
}
