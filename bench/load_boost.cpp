// load_boost FILE: as load.cpp, through Boost.Compute and its cache on disk.

#include "load_time.hpp"

#define BOOST_COMPUTE_USE_OFFLINE_CACHE
#include <boost/compute/program.hpp>
#include <boost/compute/system.hpp>

#include <filesystem>
#include <iostream>

int main(int /*argc*/, char** argv) {
  namespace compute = boost::compute;
  try {
    const compute::context context(compute::system::devices().at(0));
    const auto start = std::chrono::steady_clock::now();
    const auto program = compute::program::build_with_source_file(
        argv[1], context, "-I " + std::filesystem::path(argv[1]).parent_path().string());
    return finish_load(program.get(), start);
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 1;
  }
}
