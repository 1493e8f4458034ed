# Libraries that more than one folder uses. libclforge alone needs only the first three.

find_package(Threads REQUIRED)
find_package(OpenCL REQUIRED)
find_path(CLFORGE_XXHASH_INCLUDE_DIR xxhash.h)
if(NOT CLFORGE_XXHASH_INCLUDE_DIR)
  message(FATAL_ERROR "clforge needs the header xxhash.h. Install xxHash (Debian: libxxhash-dev), "
                      "or set CLFORGE_XXHASH_INCLUDE_DIR to the folder that holds it.")
endif()

# OpenCL's types and constants without its library: the command and the agent never link it.
add_library(clforge_opencl_headers INTERFACE)
target_include_directories(clforge_opencl_headers SYSTEM INTERFACE ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(clforge_opencl_headers INTERFACE CL_TARGET_OPENCL_VERSION=300
                           CL_USE_DEPRECATED_OPENCL_1_1_APIS CL_USE_DEPRECATED_OPENCL_1_2_APIS)

if(CLFORGE_BUILD_COMMAND)
  find_package(CLI11 REQUIRED)
  find_package(fmt REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_package(pugixml REQUIRED)
  if(TARGET pugixml::static)
    set_property(TARGET pugixml::pugixml PROPERTY INTERFACE_LINK_LIBRARIES pugixml::static)
  endif()
  find_package(tomlplusplus REQUIRED)
  include(${CMAKE_CURRENT_LIST_DIR}/llvm.cmake)
endif()
