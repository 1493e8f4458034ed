#pragma once

#include "program/api.hpp"

#include <clforge/program.hpp>

namespace clforge {

// What came of handing a driver one form of a program.
struct BuiltProgram {
  Handle<cl_program> handle; // Null unless `status` is CL_SUCCESS.
  cl_int status = CL_SUCCESS;
  std::vector<BuildLog> logs; // One a device.
  Origin origin = Origin::source;

  explicit operator bool() const { return status == CL_SUCCESS; }
};

// The calls that create and build a program for some devices of a context. They report a refusal
// in their result, and know nothing of files or the cache.
class DriverBuild {
public:
  // No devices means all of the context's. Throws if the context is not valid or lacks one.
  DriverBuild(const Api& api, cl_context context, std::vector<cl_device_id> devices);

  const Api& api() const { return api_; }
  const std::vector<cl_device_id>& devices() const { return devices_; }

  BuiltProgram from_source(std::string_view text, const std::string& options) const;
  BuiltProgram from_spirv(std::string_view module, const std::string& options) const;
  // One binary a device.
  BuiltProgram from_binaries(const std::vector<std::string>& binaries,
                             const std::string& options) const;

  // The first device that has no compiler, or that takes no SPIR-V; null if there is none.
  cl_device_id device_without_compiler() const;
  cl_device_id device_without_spirv() const;

  // One binary a device, empty where the driver gives none. It may compile every kernel for this.
  std::vector<std::string> binaries_of(cl_program program) const;
  cl_uint kernel_count(cl_program program) const;
  // Whether the program's kernels can name their arguments.
  bool has_argument_info(cl_program program) const;

private:
  BuiltProgram build(cl_program created, cl_int status, const std::string& options,
                     Origin origin) const;
  decltype(Api::clCreateProgramWithIL) spirv_function() const;

  const Api& api_;
  cl_context context_;
  std::vector<cl_device_id> devices_;
};

} // namespace clforge
