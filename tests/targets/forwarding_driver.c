// A driver that the SDK can build in a second. With INNER it is a library that finds PoCL's
// functions; without, the driver, which needs that library to have been deployed with it.

#include <dlfcn.h>

void* inner_function(const char* name);

#ifdef INNER
void* inner_function(const char* name) {
  void* pocl = dlopen("libpocl.so.2", RTLD_NOW);
  return ((void* (*)(const char*))dlsym(pocl, "clGetExtensionFunctionAddress"))(name);
}
#else
void* clGetExtensionFunctionAddress(const char* name) {
  return inner_function(name);
}
#endif
