#include "program/driver_build.hpp"

#include "base/text.hpp"
#include "program/log_lines.hpp"

#include <algorithm>

namespace clforge {

DriverBuild::DriverBuild(const Api& api, cl_context context, std::vector<cl_device_id> devices)
    : api_(api), context_(context), devices_(std::move(devices)) {
  const auto all = context
                       ? query_list<cl_device_id>(api.clGetContextInfo, context, CL_CONTEXT_DEVICES)
                       : std::vector<cl_device_id>();
  if (all.empty())
    throw Error("cannot build a program")
        .because("the context is null or not valid")
        .hint("check the status that clCreateContext gave");
  for (cl_device_id device : devices_)
    if (std::find(all.begin(), all.end(), device) == all.end())
      throw Error("cannot build a program")
          .because("a device that was asked for is not in the context");
  if (devices_.empty())
    devices_ = all;
}

BuiltProgram DriverBuild::from_source(std::string_view text, const std::string& options) const {
  const char* start = text.data();
  const std::size_t size = text.size();
  cl_int status = CL_SUCCESS;
  cl_program created = api_.clCreateProgramWithSource(context_, 1, &start, &size, &status);
  BuiltProgram built = build(created, status, options, Origin::source);
  for (BuildLog& log : built.logs)
    log.text = restore_lines(log.text, text);
  return built;
}

BuiltProgram DriverBuild::from_spirv(std::string_view module, const std::string& options) const {
  cl_int status = CL_INVALID_OPERATION;
  const auto create = spirv_function();
  // Drivers read it as words, and a view may not be aligned for that.
  const std::string aligned(module);
  cl_program created = create ? create(context_, aligned.data(), aligned.size(), &status) : nullptr;
  return build(created, status, options, Origin::spirv);
}

BuiltProgram DriverBuild::from_binaries(const std::vector<std::string>& binaries,
                                        const std::string& options) const {
  std::vector<std::size_t> sizes;
  std::vector<const unsigned char*> starts;
  for (const std::string& binary : binaries) {
    sizes.push_back(binary.size());
    starts.push_back(reinterpret_cast<const unsigned char*>(binary.c_str()));
  }
  cl_int status = CL_SUCCESS;
  cl_program created = api_.clCreateProgramWithBinary(
      context_, devices_.size(), devices_.data(), sizes.data(), starts.data(), nullptr, &status);
  return build(created, status, options, Origin::binary);
}

BuiltProgram DriverBuild::build(cl_program created, cl_int status, const std::string& options,
                                Origin origin) const {
  Handle<cl_program> handle(created, api_.clReleaseProgram);
  if (status == CL_SUCCESS)
    status = api_.clBuildProgram(created, devices_.size(), devices_.data(), options.c_str(),
                                 nullptr, nullptr);
  BuiltProgram built = {.status = status, .origin = origin};
  for (cl_device_id device : devices_) {
    BuildLog log = {device, identity_of(api_, device).device, "", status != CL_SUCCESS};
    if (created)
      log.text = query_text(api_.clGetProgramBuildInfo, created, device, CL_PROGRAM_BUILD_LOG);
    // PoCL has one status for all devices, and others may have built for some.
    cl_build_status own = CL_BUILD_ERROR;
    if (log.failed && created && devices_.size() > 1)
      api_.clGetProgramBuildInfo(created, device, CL_PROGRAM_BUILD_STATUS, sizeof own, &own,
                                 nullptr);
    log.failed = log.failed && own != CL_BUILD_SUCCESS;
    built.logs.push_back(std::move(log));
  }
  if (built)
    built.handle = std::move(handle);
  return built;
}

cl_device_id DriverBuild::device_without_compiler() const {
  for (cl_device_id device : devices_)
    if (!query_value<cl_bool>(api_.clGetDeviceInfo, device, CL_DEVICE_COMPILER_AVAILABLE))
      return device;
  return nullptr;
}

cl_device_id DriverBuild::device_without_spirv() const {
  for (cl_device_id device : devices_)
    if (!contains(query_text(api_.clGetDeviceInfo, device, CL_DEVICE_IL_VERSION), "SPIR-V"))
      return device;
  return nullptr;
}

// Before 2.1 it is an extension's function, and the loader's entry for it would jump to nowhere.
decltype(Api::clCreateProgramWithIL) DriverBuild::spirv_function() const {
  cl_platform_id platform = platform_of(api_, devices_.front());
  if (query_text(api_.clGetPlatformInfo, platform, CL_PLATFORM_VERSION) >= "OpenCL 2.1" &&
      api_.clCreateProgramWithIL)
    return api_.clCreateProgramWithIL;
  if (!api_.clGetExtensionFunctionAddressForPlatform)
    return nullptr;
  return reinterpret_cast<decltype(Api::clCreateProgramWithIL)>(
      api_.clGetExtensionFunctionAddressForPlatform(platform, "clCreateProgramWithILKHR"));
}

// The driver answers for all devices of the program, which may be more than were built for.
std::vector<std::string> DriverBuild::binaries_of(cl_program program) const {
  std::vector<std::string> result(devices_.size());
  const auto all = query_list<cl_device_id>(api_.clGetProgramInfo, program, CL_PROGRAM_DEVICES);
  std::vector<std::size_t> sizes(all.size());
  std::size_t answered = 0;
  if (api_.clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizes.size() * sizeof(std::size_t),
                            sizes.data(), &answered) != CL_SUCCESS ||
      answered != sizes.size() * sizeof(std::size_t))
    return result;

  std::vector<std::string> binaries(all.size());
  std::vector<char*> starts(all.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    binaries[i].resize(sizes[i]);
    starts[i] = binaries[i].data();
  }
  if (api_.clGetProgramInfo(program, CL_PROGRAM_BINARIES, starts.size() * sizeof(char*),
                            starts.data(), nullptr) != CL_SUCCESS)
    return result;
  for (std::size_t i = 0; i < devices_.size(); ++i)
    if (const auto at = std::find(all.begin(), all.end(), devices_[i]); at != all.end())
      result[i] = std::move(binaries[at - all.begin()]);
  return result;
}

cl_uint DriverBuild::kernel_count(cl_program program) const {
  cl_uint count = 0;
  api_.clCreateKernelsInProgram(program, 0, nullptr, &count);
  return count;
}

bool DriverBuild::has_argument_info(cl_program program) const {
  const cl_uint count = kernel_count(program);
  std::vector<cl_kernel> kernels(count);
  if (count == 0)
    return true;
  if (!api_.clGetKernelArgInfo ||
      api_.clCreateKernelsInProgram(program, count, kernels.data(), nullptr) != CL_SUCCESS)
    return false;
  bool available = true;
  for (cl_kernel kernel : kernels) {
    std::size_t size = 0;
    const cl_int status = api_.clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_NAME, 0, nullptr, &size);
    available &= status == CL_INVALID_ARG_INDEX || (status == CL_SUCCESS && size > 1);
    api_.clReleaseKernel(kernel);
  }
  return available;
}

} // namespace clforge
