// load plain|clforge FILE: prints the milliseconds from a ready context to the program's kernels.
// load binary FILE: builds it plainly, and has the driver make its binary.

#include "load_time.hpp"

#include <clforge/program.hpp>

#include <fstream>
#include <iostream>
#include <sstream>

namespace {

cl_program build_plainly(cl_context context, const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  const std::string source = text.str();
  const char* start = source.c_str();
  cl_program program = clCreateProgramWithSource(context, 1, &start, nullptr, nullptr);
  clBuildProgram(program, 0, nullptr, ("-I " + file.parent_path().string()).c_str(), nullptr,
                 nullptr);
  return program;
}

bool has_binary(cl_program program) {
  std::size_t size = 0;
  clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr);
  return size != 0;
}

} // namespace

int main(int /*argc*/, char** argv) {
  try {
    cl_platform_id platform = nullptr;
    cl_device_id device = nullptr;
    clGetPlatformIDs(1, &platform, nullptr);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    if (std::string_view(argv[1]) == "binary")
      return has_binary(build_plainly(context, argv[2])) ? 0 : 1;

    const auto start = std::chrono::steady_clock::now();
    const bool is_plain = std::string_view(argv[1]) == "plain";
    const auto loaded =
        is_plain ? clforge::Program() : clforge::Program::from_file(context, argv[2]);
    return finish_load(is_plain ? build_plainly(context, argv[2]) : loaded.get(), start);
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 1;
  }
}
