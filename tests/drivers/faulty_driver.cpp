// A real driver, named by FAULTY_DRIVER_WRAPS, with the fault that FAULT names put into it.

#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>

namespace {

cl_icd_dispatch real;

bool has_fault(std::string_view name) {
  const char* fault = std::getenv("FAULT");
  return fault && fault == name;
}

// Looks like the start of a frame, so it would do the most harm on the agent's channel.
void print_noise() {
  std::fputs("CLFM noise from the driver\n", stdout);
  std::fflush(stdout);
}

cl_int answer(const void* value, std::size_t size, std::size_t room, void* out,
              std::size_t* written) {
  if (out && room < size)
    return CL_INVALID_VALUE;
  if (out)
    std::memcpy(out, value, size);
  if (written)
    *written = size;
  return CL_SUCCESS;
}

cl_int device_info(cl_device_id device, cl_device_info query, std::size_t room, void* out,
                   std::size_t* written) {
  const cl_bool no = CL_FALSE;
  if (query == CL_DEVICE_COMPILER_AVAILABLE && has_fault("no-compiler"))
    return answer(&no, sizeof no, room, out, written);
  if (query == CL_DRIVER_VERSION && has_fault("upgraded"))
    return answer("99.0", sizeof "99.0", room, out, written);
  const cl_device_type gpu = CL_DEVICE_TYPE_GPU;
  if (query == CL_DEVICE_TYPE && has_fault("nvidia-gpu"))
    return answer(&gpu, sizeof gpu, room, out, written);
  const cl_uint nvidia = 0x10de;
  if (query == CL_DEVICE_VENDOR_ID && has_fault("nvidia-gpu"))
    return answer(&nvidia, sizeof nvidia, room, out, written);
  return real.clGetDeviceInfo(device, query, room, out, written);
}

cl_int device_ids(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id* devices,
                  cl_uint* count) {
  return has_fault("no-device") ? CL_DEVICE_NOT_FOUND
                                : real.clGetDeviceIDs(platform, type, room, devices, count);
}

cl_program from_source(cl_context context, cl_uint count, const char** texts,
                       const std::size_t* sizes, cl_int* status) {
  if (has_fault("no-compiler") ||
      (has_fault("abort") &&
       std::string_view(texts[0], sizes[0]).find("abort the build") != std::string_view::npos))
    std::abort();
  return real.clCreateProgramWithSource(context, count, texts, sizes, status);
}

cl_program from_binary(cl_context context, cl_uint count, const cl_device_id* devices,
                       const std::size_t* sizes, const unsigned char** binaries, cl_int* statuses,
                       cl_int* status) {
  if (!has_fault("refuse-binaries"))
    return real.clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses,
                                          status);
  *status = CL_INVALID_BINARY;
  return nullptr;
}

cl_int enqueue(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
               const std::size_t* offset, const std::size_t* global, const std::size_t* local,
               cl_uint wait_count, const cl_event* waits, cl_event* event) {
  if (has_fault("refuse-launches"))
    return CL_OUT_OF_RESOURCES;
  std::array<char, 256> name = {};
  real.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, name.size(), name.data(), nullptr);
  if (has_fault("noise"))
    print_noise();
  if (has_fault("abort") && std::string_view(name.data()) == "doomed") {
    std::fputs("the driver's last words\n", stderr);
    std::abort();
  }
  return real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, wait_count,
                                     waits, event);
}

cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, std::size_t offset,
                   std::size_t size, void* out, cl_uint wait_count, const cl_event* waits,
                   cl_event* event) {
  const bool is_wrong = has_fault("wrong-results") && size >= 4;
  const cl_int status = real.clEnqueueReadBuffer(queue, buffer, is_wrong ? CL_TRUE : blocking,
                                                 offset, size, out, wait_count, waits, event);
  if (is_wrong && status == CL_SUCCESS)
    static_cast<unsigned char*>(out)[2] ^= 0x10;
  return status;
}

void* wrapped_function(const char* name) {
  static void* const library = ::dlopen(std::getenv("FAULTY_DRIVER_WRAPS"), RTLD_NOW);
  return reinterpret_cast<void* (*)(const char*)>(
      ::dlsym(library, "clGetExtensionFunctionAddress"))(name);
}

// All objects of a driver share one table of functions, so the faults are written into it.
cl_int platform_ids(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
  if (has_fault("abort-at-load"))
    std::abort();
  if (has_fault("hang-at-load"))
    ::pause();
  if (has_fault("noise"))
    print_noise();
  const cl_int status = reinterpret_cast<clIcdGetPlatformIDsKHR_fn>(
      wrapped_function("clIcdGetPlatformIDsKHR"))(room, platforms, count);
  if (status != CL_SUCCESS || !platforms || real.clGetDeviceInfo)
    return status;

  cl_icd_dispatch* table = *reinterpret_cast<cl_icd_dispatch**>(platforms[0]);
  const std::size_t into_page = reinterpret_cast<std::uintptr_t>(table) % ::getpagesize();
  ::mprotect(reinterpret_cast<char*>(table) - into_page, into_page + sizeof *table,
             PROT_READ | PROT_WRITE);
  real = *table;
  table->clGetDeviceIDs = device_ids;
  table->clGetDeviceInfo = device_info;
  table->clCreateProgramWithSource = from_source;
  table->clCreateProgramWithBinary = from_binary;
  table->clEnqueueNDRangeKernel = enqueue;
  table->clEnqueueReadBuffer = read_buffer;
  return status;
}

} // namespace

extern "C" __attribute__((visibility("default"))) void*
clGetExtensionFunctionAddress(const char* name) {
  return std::string_view(name) == "clIcdGetPlatformIDsKHR" ? reinterpret_cast<void*>(platform_ids)
                                                            : wrapped_function(name);
}
