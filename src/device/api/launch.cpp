#include "device/api/capture.hpp"
#include "device/api/command.hpp"
#include "device/api/kernel.hpp"
#include "device/core/device.hpp"

#include <algorithm>

using namespace clforge::device;
using namespace clforge::device::api;

namespace {

using Access = Parameter::Access;
using Sort = Parameter::Kind;

std::string triple_text(const core::Triple& sizes) {
  return fmt::format("{} x {} x {}", sizes[0], sizes[1], sizes[2]);
}

std::size_t product(const core::Triple& sizes) {
  return core::saturating_multiply(core::saturating_multiply(sizes[0], sizes[1]), sizes[2]);
}

void require_local_size(const Signature& kernel, const Range& range) {
  const core::Device& device = core::Device::get();
  const core::Triple& local = range.local_size;
  if (kernel.required_local_size[0] != 0 && local != kernel.required_local_size)
    refuse(CL_INVALID_WORK_GROUP_SIZE,
           "`local_work_size` is {}, and kernel `{}` has a `reqd_work_group_size` of {}",
           triple_text(local), kernel.name, triple_text(kernel.required_local_size));
  const std::size_t limit = device.limit(CL_DEVICE_MAX_WORK_GROUP_SIZE);
  if (product(local) == 0 || product(local) > limit)
    refuse(CL_INVALID_WORK_GROUP_SIZE,
           "`local_work_size` is {}, and a work-group must have from 1 to {} work-items "
           "(CL_DEVICE_MAX_WORK_GROUP_SIZE)",
           triple_text(local), limit);
  const bool must_divide = kernel.needs_uniform_groups || !device.has_non_uniform_groups();
  for (std::size_t i = 0; i < local.size(); ++i) {
    require(local[i] <= device.item_sizes()[i], CL_INVALID_WORK_ITEM_SIZE,
            "`local_work_size[{0}]` is {1}, more than CL_DEVICE_MAX_WORK_ITEM_SIZES[{0}] ({2})", i,
            local[i], device.item_sizes()[i]);
    require(!must_divide || range.global_size[i] % local[i] == 0, CL_INVALID_WORK_GROUP_SIZE,
            "`global_work_size[{0}]` ({1}) is no multiple of `local_work_size[{0}]` ({2}), and "
            "kernel `{3}` needs uniform work-groups",
            i, range.global_size[i], local[i], kernel.name);
  }
}

// Since OpenCL 2.1 a range may be empty, and null sizes mean an empty one.
Range range_of(const Signature& kernel, cl_uint work_dim, const size_t* offset,
               const size_t* global, const size_t* local) {
  require(work_dim >= 1 && work_dim <= 3, CL_INVALID_WORK_DIMENSION,
          "`work_dim` is {}, and must be 1, 2 or 3", work_dim);
  Range range = {.dimensions = work_dim};
  for (cl_uint i = 0; i < work_dim; ++i) {
    range.global_size[i] = global ? global[i] : 0;
    range.global_offset[i] = offset ? offset[i] : 0;
    range.local_size[i] = local ? local[i] : 1;
    require(range.global_offset[i] <= SIZE_MAX - range.global_size[i], CL_INVALID_GLOBAL_OFFSET,
            "`global_work_offset[{0}]` and `global_work_size[{0}]` add up to more than a `size_t`",
            i);
  }
  if (product(range.global_size) == SIZE_MAX)
    refuse(CL_INVALID_GLOBAL_WORK_SIZE,
           "`global_work_size` is {}, more work-items than a `size_t` can count",
           triple_text(range.global_size));
  if (!local)
    range.local_size = kernel.required_local_size[0] != 0
                           ? kernel.required_local_size
                           : core::choose_local_size(range.global_size);
  if (product(range.global_size) != 0)
    require_local_size(kernel, range);
  return range;
}

void require_resources(const core::Kernel& kernel, const core::Kernel::Arguments& arguments) {
  const Signature& signature = kernel.signature();
  const auto within = [&](std::size_t used, const char* what, cl_device_info query,
                          const char* query_name) {
    const std::size_t limit = core::Device::get().limit(query);
    require(used <= limit, CL_OUT_OF_RESOURCES, "kernel `{}` takes {} {}, more than {} ({})",
            signature.name, used, what, query_name, limit);
  };
  const auto count = [&](Sort sort, Access access = Access::none) -> std::size_t {
    return std::count_if(signature.parameters.begin(), signature.parameters.end(),
                         [&](const Parameter& parameter) {
                           return parameter.kind == sort && parameter.access == access;
                         });
  };
#define WITHIN(used, what, query) within(used, what, query, #query)
  std::size_t parameter_bytes = 0;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Parameter& parameter = signature.parameters[i];
    parameter_bytes += parameter.kind == Sort::value ? parameter.size : sizeof(cl_mem);
    if (parameter.kind == Sort::constant)
      WITHIN(std::get<BufferArgument>(arguments[i]->value).size, "bytes in one `constant` buffer",
             CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
  }
  WITHIN(parameter_bytes, "bytes of arguments", CL_DEVICE_MAX_PARAMETER_SIZE);
  WITHIN(kernel.local_bytes(arguments), "bytes of local memory", CL_DEVICE_LOCAL_MEM_SIZE);
  WITHIN(count(Sort::constant), "`constant` arguments", CL_DEVICE_MAX_CONSTANT_ARGS);
  WITHIN(count(Sort::sampler), "samplers", CL_DEVICE_MAX_SAMPLERS);
  WITHIN(count(Sort::image, Access::read_only), "images to read", CL_DEVICE_MAX_READ_IMAGE_ARGS);
  WITHIN(count(Sort::image, Access::write_only), "images to write", CL_DEVICE_MAX_WRITE_IMAGE_ARGS);
  WITHIN(count(Sort::image, Access::read_write), "`read_write` images",
         CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS);
#undef WITHIN
}

void launch(const Command& command, cl_command_type type, cl_kernel handle, cl_uint work_dim,
            const size_t* offset, const size_t* global, const size_t* local) {
  const auto kernel = command.use(handle, "kernel");
  const Signature& signature = kernel->signature();
  core::Kernel::Arguments arguments = kernel->arguments();
  std::vector<std::shared_ptr<core::Memory>> memory(arguments.size());
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (!arguments[i])
      refuse(CL_INVALID_KERNEL_ARGS, "{} has not been set", argument_title(signature, i));
    if (arguments[i]->memory)
      memory[i] = arguments[i]->memory->lock();
    if (arguments[i]->memory && !memory[i])
      refuse(CL_INVALID_KERNEL_ARGS,
             "the memory object of {} has been released; clSetKernelArg does not retain it",
             argument_title(signature, i));
  }
  const Range range = range_of(signature, work_dim, offset, global, local);
  require_resources(*kernel, arguments);
  if (product(range.global_size) == 0)
    return command.submit(type, {});

  std::vector<Argument> values;
  values.reserve(arguments.size());
  for (auto& argument : arguments)
    values.push_back(std::move(argument->value));
  core::Event::Work work = kernel->launch(range, std::move(values), std::move(memory));
  if (wants_capture_of(*kernel))
    work = with_capture(std::move(work), *kernel, range);
  command.submit(type, std::move(work));
}

} // namespace

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t* global_work_offset, const size_t* global_work_size,
                              const size_t* local_work_size, cl_uint wait_count,
                              const cl_event* wait_list, cl_event* event) {
  return guard(__func__, [&] {
    launch(Command(queue, wait_count, wait_list, event), CL_COMMAND_NDRANGE_KERNEL, kernel,
           work_dim, global_work_offset, global_work_size, local_work_size);
  });
}

cl_int clEnqueueTask(cl_command_queue queue, cl_kernel kernel, cl_uint wait_count,
                     const cl_event* wait_list, cl_event* event) {
  return guard(__func__, [&] {
    const size_t one = 1;
    launch(Command(queue, wait_count, wait_list, event), CL_COMMAND_TASK, kernel, 1, nullptr, &one,
           &one);
  });
}
