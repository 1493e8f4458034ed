#include "agent/library.hpp"

#include "base/files.hpp"
#include "base/text.hpp"

#include <clforge/error.hpp>

#include <dlfcn.h>

namespace clforge::agent {

Library::Library(const std::string& name) {
  void* handle = ::dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!handle)
    throw Error("cannot load the OpenCL library " + in_quotes(name))
        .because(::dlerror())
        .hint("install an OpenCL loader (Debian: ocl-icd-libopencl1)");

  // Google's libOpenCL-pixel.so must be switched on, and hands out its functions itself.
  if (const auto enable = reinterpret_cast<void (*)()>(::dlsym(handle, "enableOpenCL")))
    enable();
  const auto hand_out =
      reinterpret_cast<void* (*)(const char*)>(::dlsym(handle, "loadOpenCLPointer"));
  const auto find = [&](const char* function) {
    return hand_out ? hand_out(function) : ::dlsym(handle, function);
  };

  std::vector<std::string> missing;
#define OPTIONAL(function) function = reinterpret_cast<decltype(function)>(find(#function));
#define REQUIRED(function)                                                                         \
  OPTIONAL(function)                                                                               \
  if (!(function))                                                                                 \
    missing.emplace_back(#function);
  CLFORGE_PROGRAM_FUNCTIONS(REQUIRED)
  CLFORGE_AGENT_FUNCTIONS(REQUIRED)
  CLFORGE_OPTIONAL_PROGRAM_FUNCTIONS(OPTIONAL)
  CLFORGE_OPTIONAL_AGENT_FUNCTIONS(OPTIONAL)
#undef REQUIRED
#undef OPTIONAL
  if (!missing.empty())
    throw Error("cannot use " + in_quotes(name) + " as an OpenCL library")
        .because("it lacks " + join(missing, ", "));

  Dl_info info = {};
  std::error_code ignored;
  if (::dladdr(reinterpret_cast<void*>(clGetPlatformIDs), &info))
    file = fs::canonical(info.dli_fname, ignored);
}

std::string why_no_platform(const std::string& driver) {
  void* handle = ::dlopen(driver.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!handle)
    return ::dlerror();
  if (!::dlsym(handle, "clGetExtensionFunctionAddress") &&
      !::dlsym(handle, "clIcdGetPlatformIDsKHR"))
    return in_quotes(driver) + " is a library, but no OpenCL driver";
  return in_quotes(driver) +
         " loads, but offers no platform; its hardware or kernel module may be absent";
}

} // namespace clforge::agent
