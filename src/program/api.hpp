#pragma once

#include "program/status.hpp"

#include <CL/cl.h>

#include <string>
#include <utility>
#include <vector>

// The functions of OpenCL 1.0 that loading a program needs.
#define CLFORGE_PROGRAM_FUNCTIONS(X)                                                               \
  X(clBuildProgram)                                                                                \
  X(clCreateKernelsInProgram)                                                                      \
  X(clCreateProgramWithBinary)                                                                     \
  X(clCreateProgramWithSource)                                                                     \
  X(clGetContextInfo)                                                                              \
  X(clGetDeviceInfo)                                                                               \
  X(clGetPlatformInfo)                                                                             \
  X(clGetProgramBuildInfo)                                                                         \
  X(clGetProgramInfo)                                                                              \
  X(clReleaseKernel)                                                                               \
  X(clReleaseProgram)

// Later ones, which are null if the library lacks them.
#define CLFORGE_OPTIONAL_PROGRAM_FUNCTIONS(X)                                                      \
  X(clCreateProgramWithIL)                                                                         \
  X(clGetExtensionFunctionAddressForPlatform)                                                      \
  X(clGetKernelArgInfo)

#define CLFORGE_FUNCTION_MEMBER(name) decltype(&::name) name = nullptr; // NOLINT(*-parentheses)

namespace clforge {

// The OpenCL functions to call: the application's own, or those of a library that the agent opened.
struct Api {
  CLFORGE_PROGRAM_FUNCTIONS(CLFORGE_FUNCTION_MEMBER)
  CLFORGE_OPTIONAL_PROGRAM_FUNCTIONS(CLFORGE_FUNCTION_MEMBER)
};

// Owns one reference to an OpenCL object.
template <class T>
class Handle {
public:
  using Release = cl_int(CL_API_CALL*)(T);

  Handle() = default;
  Handle(T object, Release release) : object_(object), release_(release) {}
  Handle(Handle&& other) noexcept { swap(other); }
  Handle& operator=(Handle&& other) noexcept {
    Handle(std::move(other)).swap(*this);
    return *this;
  }
  ~Handle() {
    if (object_)
      release_(object_);
  }

  T get() const { return object_; }
  explicit operator bool() const { return object_ != nullptr; }

private:
  void swap(Handle& other) noexcept {
    std::swap(object_, other.object_);
    std::swap(release_, other.release_);
  }

  T object_ = nullptr;
  Release release_ = nullptr;
};

// The answer of a clGet*Info function, given all its arguments but the last three. Each is empty
// or zero if the driver refuses the query.

template <class T, class Getter, class... Arguments>
std::vector<T> query_list(Getter get, Arguments... arguments) {
  std::size_t size = 0;
  if (get(arguments..., 0, nullptr, &size) != CL_SUCCESS)
    return {};
  std::vector<T> values(size / sizeof(T));
  if (!values.empty() &&
      get(arguments..., values.size() * sizeof(T), values.data(), nullptr) != CL_SUCCESS)
    return {};
  return values;
}

template <class Getter, class... Arguments>
std::string query_text(Getter get, Arguments... arguments) {
  std::vector<char> text = query_list<char>(get, arguments...);
  text.push_back('\0');
  return text.data();
}

template <class T, class Getter, class... Arguments>
T query_value(Getter get, Arguments... arguments) {
  T value = {};
  return get(arguments..., sizeof value, &value, nullptr) == CL_SUCCESS ? value : T{};
}

cl_platform_id platform_of(const Api& api, cl_device_id device);

// The names by which a stored binary is matched to a device.
struct DeviceIdentity {
  std::string platform;
  std::string device;
  std::string driver_version;

  bool operator==(const DeviceIdentity&) const = default;
};

DeviceIdentity identity_of(const Api& api, cl_device_id device);

} // namespace clforge
