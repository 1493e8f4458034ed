// An application for the tests that need processes of their own.
//   load_and_check FILE            prints the program's origin and its result
//   load_and_check --churn COUNT   loads COUNT programs in turn, and fails on a wrong result

#include "application.hpp"

#include <array>
#include <cstdio>

int main(int argc, char** argv) {
  using namespace clforge;
  try {
    const test::Application application;
    if (argc == 2) {
      const Program program = Program::from_file(application, argv[1]);
      const std::array origins = {"source", "spirv", "binary", "cache"};
      std::printf("%s %d", origins.at(static_cast<std::size_t>(program.origin())),
                  application.result_of(program));
      return 0;
    }
    for (int i = 0; i < std::stoi(argv[2]); ++i) {
      const int value = i / 3 % 5;
      const Program program =
          Program::from_source(application, test::kernel_that_stores(std::to_string(value)));
      if (application.result_of(program) != value)
        return 1;
    }
    return 0;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}
