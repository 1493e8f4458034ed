#include "base/text.hpp"
#include "device/api/answer.hpp"
#include "device/api/image.hpp"
#include "device/api/kernel.hpp"
#include "device/core/sampler.hpp"

using namespace clforge::device;
using namespace clforge::device::api;

namespace {

using Access = Parameter::Access;
using Sort = Parameter::Kind;

const Parameter& parameter_of(const core::Kernel& kernel, cl_uint index) {
  const Signature& signature = kernel.signature();
  if (index >= signature.parameters.size())
    refuse(CL_INVALID_ARG_INDEX, "`arg_index` is {}, and kernel `{}` has {}, counted from 0", index,
           signature.name, clforge::counted(signature.parameters.size(), "argument"));
  return signature.parameters[index];
}

// One call of clSetKernelArg.
class Setting {
public:
  Setting(const core::Kernel& kernel, cl_uint index, size_t size, const void* value)
      : kernel_(kernel), parameter_(parameter_of(kernel, index)), index_(index), size_(size),
        value_(value) {}

  core::Kernel::Argument checked() const {
    switch (parameter_.kind) {
    case Sort::value:
      return plain_value();
    case Sort::local:
      return local();
    case Sort::image:
      return image();
    case Sort::sampler:
      return {SamplerArgument{object<cl_sampler>(CL_INVALID_SAMPLER)->bits()}};
    default:
      return buffer();
    }
  }

private:
  std::string title() const { return argument_title(kernel_.signature(), index_); }

  void require_size(std::size_t size, const char* what) const {
    if (size_ != size)
      refuse(CL_INVALID_ARG_SIZE, "`arg_size` is {}, and {} takes {} of {} bytes", size_, title(),
             what, size);
  }

  void require_value() const {
    if (!value_)
      refuse(CL_INVALID_ARG_VALUE, "`arg_value` must not be null for {}", title());
  }

  template <class Handle>
  Handle handle() const {
    Handle given = nullptr;
    require_size(sizeof(Handle), "a handle");
    if (value_)
      std::memcpy(&given, value_, sizeof(Handle));
    return given;
  }

  template <class Handle>
  std::shared_ptr<typename Meaning<Handle>::Object> object(cl_int code) const {
    const auto given = handle<Handle>();
    require_value();
    auto found = find(given, "*arg_value");
    if (found->context() != kernel_.context())
      refuse(code, "`*arg_value`, for {}, belongs to another context than `kernel`", title());
    return found;
  }

  core::Kernel::Argument plain_value() const {
    require_value();
    require_size(parameter_.size, "a value");
    const auto* bytes = static_cast<const std::byte*>(value_);
    return {std::vector(bytes, bytes + size_)};
  }

  core::Kernel::Argument local() const {
    if (value_)
      refuse(CL_INVALID_ARG_VALUE, "`arg_value` must be null, because {} is `local`", title());
    if (size_ == 0)
      refuse(CL_INVALID_ARG_SIZE, "`arg_size` must not be 0, because {} is `local`", title());
    return {LocalArgument{size_}};
  }

  core::Kernel::Argument buffer() const {
    if (!handle<cl_mem>())
      return {BufferArgument{}};
    const auto memory = object<cl_mem>(CL_INVALID_MEM_OBJECT);
    if (memory->type != CL_MEM_OBJECT_BUFFER)
      refuse(CL_INVALID_MEM_OBJECT, "`*arg_value` is an image, and {} takes a buffer", title());
    return {BufferArgument{memory->data(), memory->size}, memory};
  }

  core::Kernel::Argument image() const {
    const auto memory = object<cl_mem>(CL_INVALID_MEM_OBJECT);
    if (memory->type == CL_MEM_OBJECT_BUFFER)
      refuse(CL_INVALID_MEM_OBJECT, "`*arg_value` is a buffer, and {} takes an image", title());
    const char* type = image_type_name(memory->type);
    if (clforge::replace_all(parameter_.base_type_name, "_depth", "") != type)
      refuse(CL_INVALID_ARG_VALUE, "`*arg_value` is an {}, which does not fit {}", type, title());
    if (parameter_.access != Access::write_only && (memory->flags & CL_MEM_WRITE_ONLY))
      refuse(CL_INVALID_ARG_VALUE, "`*arg_value` has CL_MEM_WRITE_ONLY, and {} is read", title());
    if (parameter_.access != Access::read_only && (memory->flags & CL_MEM_READ_ONLY))
      refuse(CL_INVALID_ARG_VALUE, "`*arg_value` has CL_MEM_READ_ONLY, and {} is written", title());
    return {static_cast<const core::Image&>(*memory).layout(), memory};
  }

  const core::Kernel& kernel_;
  const Parameter& parameter_;
  cl_uint index_;
  size_t size_;
  const void* value_;
};

cl_kernel_arg_address_qualifier address_qualifier(Sort sort) {
  if (sort == Sort::global || sort == Sort::image)
    return CL_KERNEL_ARG_ADDRESS_GLOBAL;
  if (sort == Sort::constant)
    return CL_KERNEL_ARG_ADDRESS_CONSTANT;
  return sort == Sort::local ? CL_KERNEL_ARG_ADDRESS_LOCAL : CL_KERNEL_ARG_ADDRESS_PRIVATE;
}

cl_kernel_arg_access_qualifier access_qualifier(Access access) {
  if (access == Access::read_only)
    return CL_KERNEL_ARG_ACCESS_READ_ONLY;
  if (access == Access::write_only)
    return CL_KERNEL_ARG_ACCESS_WRITE_ONLY;
  return access == Access::read_write ? CL_KERNEL_ARG_ACCESS_READ_WRITE : CL_KERNEL_ARG_ACCESS_NONE;
}

} // namespace

std::string api::argument_title(const Signature& kernel, std::size_t index) {
  const Parameter& parameter = kernel.parameters[index];
  return fmt::format("argument {} (`{} {}`) of kernel `{}`", index, parameter.type_name,
                     parameter.name, kernel.name);
}

cl_int clSetKernelArg(cl_kernel handle, cl_uint arg_index, size_t arg_size, const void* arg_value) {
  return guard(__func__, [&] {
    const auto kernel = find(handle, "kernel");
    kernel->set(arg_index, Setting(*kernel, arg_index, arg_size, arg_value).checked());
  });
}

cl_int clGetKernelArgInfo(cl_kernel handle, cl_uint arg_index, cl_kernel_arg_info query,
                          size_t size, void* value, size_t* size_ret) {
  return guard(__func__, [&] {
    const auto kernel = find(handle, "kernel");
    const Parameter& parameter = parameter_of(*kernel, arg_index);
    // It is at hand either way, but a program that counted on that would fail on other drivers.
    require(kernel->program->origin != core::Program::Origin::source ||
                clforge::contains(kernel->program->state().options, "-cl-kernel-arg-info"),
            CL_KERNEL_ARG_INFO_NOT_AVAILABLE,
            "the program of `kernel` was built without `-cl-kernel-arg-info`");
    const Answer answer{size, value, size_ret};
    switch (query) {
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
      return answer.value<cl_kernel_arg_address_qualifier>(address_qualifier(parameter.kind));
    case CL_KERNEL_ARG_ACCESS_QUALIFIER:
      return answer.value<cl_kernel_arg_access_qualifier>(access_qualifier(parameter.access));
    case CL_KERNEL_ARG_TYPE_NAME:
      return answer.text(parameter.type_name);
    case CL_KERNEL_ARG_TYPE_QUALIFIER:
      return answer.value<cl_kernel_arg_type_qualifier>(
          (parameter.is_const ? CL_KERNEL_ARG_TYPE_CONST : 0) |
          (parameter.is_restrict ? CL_KERNEL_ARG_TYPE_RESTRICT : 0) |
          (parameter.is_volatile ? CL_KERNEL_ARG_TYPE_VOLATILE : 0));
    case CL_KERNEL_ARG_NAME:
      return answer.text(parameter.name);
    default:
      unknown_query(query);
    }
  });
}
