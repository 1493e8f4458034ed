// load_boost FILE: as load.cpp, through Boost.Compute and its cache on disk.

#define BOOST_COMPUTE_USE_OFFLINE_CACHE
#include <boost/compute/program.hpp>
#include <boost/compute/system.hpp>

#include <chrono>
#include <filesystem>
#include <iostream>

int main(int /*argc*/, char** argv) {
  namespace compute = boost::compute;
  try {
    const compute::context context(compute::system::devices().at(0));
    const auto start = std::chrono::steady_clock::now();
    const auto program = compute::program::build_with_source_file(
        argv[1], context, "-I " + std::filesystem::path(argv[1]).parent_path().string());
    std::vector<cl_kernel> kernels(1000);
    const cl_int status =
        clCreateKernelsInProgram(program.get(), kernels.size(), kernels.data(), nullptr);
    std::cout << std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
                     .count()
              << "\n";
    return status == CL_SUCCESS ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 1;
  }
}
