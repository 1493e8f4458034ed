# All of libclforge that calls OpenCL only through a table. The agent and the command link this.
clforge_library(program_core
  SOURCES
    api.cpp
    build_error.cpp
    build_flags.cpp
    bundle.cpp
    cache.cpp
    cache_key.cpp
    cached_build.cpp
    directives.cpp
    driver_build.cpp
    includes.cpp
    kernel_path.cpp
    loader.cpp
    log_lines.cpp
    plain_paths.cpp
    record.cpp
    status.cpp
  PUBLIC clforge_base clforge_opencl_headers ${CMAKE_DL_LIBS})
set_target_properties(clforge_program_core PROPERTIES POSITION_INDEPENDENT_CODE ON)

# The public interfaces, which call the application's own OpenCL library.
add_library(clforge_program SHARED c_api.cpp program.cpp)
add_library(clforge::program ALIAS clforge_program)
target_include_directories(clforge_program INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(clforge_program PUBLIC OpenCL::OpenCL PRIVATE clforge_program_core)
target_compile_features(clforge_program INTERFACE cxx_std_17)
target_link_options(clforge_program PRIVATE LINKER:-z,now
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
set_target_properties(clforge_program PROPERTIES
  OUTPUT_NAME clforge
  EXPORT_NAME program
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
