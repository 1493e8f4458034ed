cmake_minimum_required(VERSION 3.22)
project(clforge VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Build, test and debug OpenCL kernels on every device")

option(CLFORGE_BUILD_COMMAND "Build the command and its agent, not only libclforge"
       ${PROJECT_IS_TOP_LEVEL})
option(CLFORGE_BUILD_TESTS "Build clforge's own tests and benchmarks" OFF)
option(CLFORGE_WERROR "Treat compiler warnings as errors" OFF)
set(CLFORGE_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

include(GNUInstallDirs)
include(cmake/build_settings.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(src/base)
add_subdirectory(src/program)
include(cmake/install_library.cmake)
include(cmake/clforge-functions.cmake)

if(CLFORGE_BUILD_COMMAND)
  add_subdirectory(src/protocol)
  add_subdirectory(src/agent)
  add_subdirectory(src/support)
  add_subdirectory(src/target)
  add_subdirectory(src/sdk)
  add_subdirectory(src/project)
  add_subdirectory(src/compiler)
  add_subdirectory(src/device)
  add_subdirectory(src/testing)
  add_subdirectory(src/testing/suites)
  add_subdirectory(src/sanitize)
  add_subdirectory(src/cli)
endif()

if(CLFORGE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
