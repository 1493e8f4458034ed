// An ordinary OpenCL program that launches each kernel of a file in kernels/, with arguments that
// their names stand for.
//
// usage: checks_launcher FILE WORK-ITEMS OPTIONS [KERNEL]

#include <CL/cl.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <string>
#include <vector>

namespace {

constexpr std::size_t group_size = 64;

void check(cl_int status) {
  if (status != CL_SUCCESS) {
    std::fprintf(stderr, "OpenCL error %d\n", status);
    std::exit(3);
  }
}

class Launch {
public:
  Launch(cl_context context, cl_command_queue queue, std::vector<cl_int>& numbers)
      : context_(context), queue_(queue), numbers_(numbers) {}
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;

  ~Launch() {
    for (const auto& [memory, pointer] : mappings_)
      check(clEnqueueUnmapMemObject(queue_, memory, pointer, 0, nullptr, nullptr));
    for (cl_mem memory : owned_)
      check(clReleaseMemObject(memory));
  }

  void run(cl_kernel kernel) {
    cl_uint count = 0;
    check(clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, nullptr));
    for (cl_uint i = 0; i < count; ++i) {
      std::array<char, 64> name = {};
      check(clGetKernelArgInfo(kernel, i, CL_KERNEL_ARG_NAME, name.size(), name.data(), nullptr));
      if (name.data() == std::string("scratch")) {
        check(clSetKernelArg(kernel, i, group_size * sizeof(cl_int), nullptr));
      } else {
        cl_mem memory = argument(name.data());
        check(clSetKernelArg(kernel, i, sizeof memory, &memory));
      }
    }
    const std::size_t size = numbers_.size();
    check(clEnqueueNDRangeKernel(queue_, kernel, 1, nullptr, &size, &group_size, 0, nullptr,
                                 nullptr));
    check(clFinish(queue_));
  }

private:
  cl_mem buffer(cl_mem_flags flags, std::size_t count, cl_int* values) {
    return owned_.emplace_back(clCreateBuffer(context_, flags | (values ? CL_MEM_COPY_HOST_PTR : 0),
                                              count * sizeof(cl_int), values, nullptr));
  }

  cl_mem image(cl_int* values) {
    const cl_image_format format = {CL_R, CL_SIGNED_INT32};
    const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, 64, numbers_.size() / 64 / 64 + 1};
    return owned_.emplace_back(clCreateImage(context_, values ? CL_MEM_COPY_HOST_PTR : 0, &format,
                                             &shape, values, nullptr));
  }

  cl_mem argument(const std::string& name) {
    std::array<cl_int, 16> zeros = {};
    if (name == "nothing")
      return nullptr;
    if (name == "alias")
      return owned_.back();
    if (name == "picture" || name == "canvas" || name == "blank")
      return image(name == "picture" ? numbers_.data() : nullptr);
    if (name == "out")
      return buffer(0, numbers_.size(), nullptr);
    if (name == "counters" || name == "table")
      return buffer(0, zeros.size(), zeros.data());
    if (name == "partial") {
      cl_mem memory = buffer(0, zeros.size(), nullptr);
      check(clEnqueueWriteBuffer(queue_, memory, CL_TRUE, 0, sizeof zeros / 2, zeros.data(), 0,
                                 nullptr, nullptr));
      return memory;
    }
    cl_mem memory = buffer(name == "readable"   ? CL_MEM_READ_ONLY
                           : name == "writable" ? CL_MEM_WRITE_ONLY
                                                : 0,
                           numbers_.size(), numbers_.data());
    if (name == "mapped")
      for (const std::size_t index : {0, 1})
        mappings_.emplace_back(memory, clEnqueueMapBuffer(queue_, memory, CL_TRUE,
                                                          index == 0 ? CL_MAP_WRITE : CL_MAP_READ,
                                                          index * sizeof(cl_int), sizeof(cl_int), 0,
                                                          nullptr, nullptr, nullptr));
    return memory;
  }

  cl_context context_;
  cl_command_queue queue_;
  std::vector<cl_int>& numbers_;
  std::vector<cl_mem> owned_;
  std::vector<std::pair<cl_mem, void*>> mappings_;
};

} // namespace

int main(int argc, char** argv) {
  if (argc < 4)
    return 3;
  cl_device_id device = nullptr;
  check(clGetDeviceIDs(nullptr, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
  const std::string source = "#include \"" + std::string(argv[1]) + "\"\n";
  const char* text = source.c_str();
  cl_program program = clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
  const std::string options = "-cl-std=CL3.0 -cl-kernel-arg-info -w " + std::string(argv[3]);
  if (clBuildProgram(program, 1, &device, options.c_str(), nullptr, nullptr) != CL_SUCCESS) {
    std::string log(1 << 16, '\0');
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, log.size(), log.data(), nullptr);
    std::fputs(log.c_str(), stderr);
    return 3;
  }

  std::vector<cl_kernel> kernels(100);
  cl_uint count = 1;
  if (argc > 4)
    kernels[0] = clCreateKernel(program, argv[4], nullptr);
  else
    check(clCreateKernelsInProgram(program, kernels.size(), kernels.data(), &count));
  kernels.resize(count);
  std::vector<cl_int> numbers(std::stoul(argv[2]));
  std::iota(numbers.begin(), numbers.end(), 0);
  for (cl_kernel kernel : kernels) {
    Launch(context, queue, numbers).run(kernel);
    check(clReleaseKernel(kernel));
  }
  check(clReleaseProgram(program));
  check(clReleaseCommandQueue(queue));
  check(clReleaseContext(context));
}
