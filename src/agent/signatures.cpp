#include "agent/signatures.hpp"

#include <array>

namespace clforge::agent {
namespace {

using protocol::AddressSpace;

protocol::Parameter parameter_of(const Library& api, cl_kernel kernel, cl_uint index) {
  const auto get = api.clGetKernelArgInfo;
  protocol::Parameter parameter = {query_text(get, kernel, index, CL_KERNEL_ARG_NAME),
                                   query_text(get, kernel, index, CL_KERNEL_ARG_TYPE_NAME)};
  switch (query_value<cl_uint>(get, kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER)) {
  case CL_KERNEL_ARG_ADDRESS_GLOBAL:
    parameter.space = AddressSpace::global;
    break;
  case CL_KERNEL_ARG_ADDRESS_CONSTANT:
    parameter.space = AddressSpace::constant;
    break;
  case CL_KERNEL_ARG_ADDRESS_LOCAL:
    parameter.space = AddressSpace::local;
    break;
  case CL_KERNEL_ARG_ADDRESS_PRIVATE:
    parameter.space = AddressSpace::none;
    break;
  default:
    break;
  }
  return parameter;
}

} // namespace

std::vector<protocol::Signature> signatures_of(const Library& api, cl_program program,
                                               cl_device_id device) {
  cl_uint count = 0;
  api.clCreateKernelsInProgram(program, 0, nullptr, &count);
  std::vector<cl_kernel> kernels(count);
  if (count > 0)
    check_status(api.clCreateKernelsInProgram(program, count, kernels.data(), nullptr),
                 "clCreateKernelsInProgram");
  const bool tells_parameters =
      api.clGetKernelArgInfo &&
      parse_version(query_text(api.clGetDeviceInfo, device, CL_DEVICE_VERSION)) >= 120;

  std::vector<protocol::Signature> signatures;
  for (cl_kernel kernel : kernels) {
    const Handle<cl_kernel> owner(kernel, api.clReleaseKernel);
    protocol::Signature& signature = signatures.emplace_back();
    signature.name = query_text(api.clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME);
    signature.parameters.resize(
        query_value<cl_uint>(api.clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS));
    for (cl_uint i = 0; tells_parameters && i < signature.parameters.size(); ++i)
      signature.parameters[i] = parameter_of(api, kernel, i);
    const auto required = query_value<std::array<std::size_t, 3>>(
        api.clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
    if (required[0] != 0)
      signature.required_local_size.assign(required.begin(), required.end());
  }
  return signatures;
}

} // namespace clforge::agent
