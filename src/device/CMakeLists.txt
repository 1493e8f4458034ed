add_subdirectory(report)
add_subdirectory(builtins)
add_subdirectory(checks)
add_subdirectory(jit)

clforge_library(device_core
  SOURCES
    core/callback_thread.cpp
    core/device.cpp
    core/event.cpp
    core/kernel.cpp
    core/memory.cpp
    core/program.cpp
    core/queue.cpp
    core/region.cpp
  PUBLIC clforge_device_builtins clforge_device_jit clforge_opencl_headers fmt::fmt)
set_target_properties(clforge_device_core PROPERTIES POSITION_INDEPENDENT_CODE ON)

# The driver. No `.icd` file names it, so only the programs that clforge starts can see it.
add_library(clforge-device SHARED
  api/absent.cpp
  api/buffer.cpp
  api/buffer_commands.cpp
  api/call.cpp
  api/capture.cpp
  api/command.cpp
  api/context.cpp
  api/device.cpp
  api/device_info.cpp
  api/dispatch.cpp
  api/event.cpp
  api/handles.cpp
  api/image.cpp
  api/image_commands.cpp
  api/image_info.cpp
  api/kernel.cpp
  api/kernel_arguments.cpp
  api/launch.cpp
  api/leaks.cpp
  api/memory.cpp
  api/memory_commands.cpp
  api/platform.cpp
  api/process_exit.cpp
  api/program.cpp
  api/program_build.cpp
  api/queue.cpp
  api/sampler.cpp)
target_link_libraries(clforge-device PRIVATE clforge_device_core clforge_program_core)
target_compile_definitions(clforge-device PRIVATE CL_USE_DEPRECATED_OPENCL_1_0_APIS
  CL_USE_DEPRECATED_OPENCL_2_0_APIS CL_USE_DEPRECATED_OPENCL_2_2_APIS
  "CL_API_ENTRY=__attribute__((visibility(\"default\")))")
set_property(SOURCE api/device_info.cpp api/platform.cpp PROPERTY COMPILE_DEFINITIONS
             CLFORGE_VERSION="${PROJECT_VERSION}")
# Checking arguments takes nanoseconds either way, and -O2 takes half as long again to compile.
target_compile_options(clforge-device PRIVATE $<$<CONFIG:Release>:-O1>)
# -Bsymbolic keeps the dispatch table from pointing back into the loader, which has the same names.
# The library stays once it is loaded, as its threads do (see also api/process_exit.cpp).
target_link_options(clforge-device PRIVATE
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/api/exports.map"
  LINKER:-Bsymbolic LINKER:-z,nodelete LINKER:--wrap=__cxa_atexit)
set_target_properties(clforge-device PROPERTIES
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/api/exports.map
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CLFORGE_DRIVER_DIR})
# gdb takes seconds over LLVM's 150,000 symbols. It needs those that exports.map has for it, and does
# not find them in the dynamic table, where they have versions; so the library is not stripped whole.
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  add_custom_command(TARGET clforge-device POST_BUILD VERBATIM
    COMMAND ${CMAKE_STRIP} --wildcard -K __jit_debug_* -K clforge_* -K _ZN7clforge* -K _ZNK7clforge*
            $<TARGET_FILE:clforge-device>)
endif()
install(TARGETS clforge-device LIBRARY DESTINATION ${CLFORGE_DRIVER_DIR})

# With this folder on LD_LIBRARY_PATH the driver stands in for a loader.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${CLFORGE_DRIVER_DIR})
foreach(name libOpenCL.so libOpenCL.so.1)
  set(link ${PROJECT_BINARY_DIR}/${CLFORGE_DRIVER_DIR}/${name})
  file(CREATE_LINK libclforge-device.so ${link} SYMBOLIC)
  install(FILES ${link} DESTINATION ${CLFORGE_DRIVER_DIR})
endforeach()
