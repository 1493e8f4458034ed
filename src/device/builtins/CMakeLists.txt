# The builtins: cl/ and libclc become one archive of bitcode at build time, which the library embeds.

find_program(CLFORGE_CLANG clang HINTS ${CLFORGE_LLVM_ROOT}/bin NO_DEFAULT_PATH)
find_program(CLFORGE_OPT opt HINTS ${CLFORGE_LLVM_ROOT}/bin NO_DEFAULT_PATH)
if(NOT CLFORGE_CLANG OR NOT CLFORGE_OPT)
  message(FATAL_ERROR "clforge needs clang and opt in ${CLFORGE_LLVM_ROOT}/bin. Install them "
                      "(Debian: clang-22 and llvm-22).")
endif()

set(bitcode_flags
    -cc1 -triple nvptx64-- -cl-std=CL3.0 -O2 -disable-llvm-passes -emit-llvm-bc
    -discard-value-names -fno-convergent-functions -relaxed-aliasing
    -Wall -Wextra -Wno-unused-parameter -Werror
    -cl-ext=+all,-__opencl_c_generic_address_space,-__opencl_c_pipes,-__opencl_c_device_enqueue
    -isystem ${CLFORGE_CLANG_HEADERS} -I ${PROJECT_SOURCE_DIR}/src)
# Only helpers are inlined: builtins stay small, and keep their names for the checks.
set(bitcode_passes "always-inline,function(sroa,simplifycfg,loop(loop-rotate,loop-unroll-full),\
early-cse,instcombine<no-verify-fixpoint>,simplifycfg),globaldce")

# Each is FAMILY=FILE: see `family_attribute` in library.hpp.
set(inputs
    async-copy=async_copy
    atomic=atomic
    barrier=barrier
    collective=collective
    image=image
    plain=half_data
    plain=half_math
    plain=math
    printf=printf
    work-item=work_item)
set(bitcode_files)
set(pack_arguments)
foreach(input IN LISTS inputs)
  string(REGEX MATCH "(.*)=(.*)" input ${input})
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/cl/${CMAKE_MATCH_2}.cl)
  set(bitcode ${CMAKE_CURRENT_BINARY_DIR}/${CMAKE_MATCH_2}.bc)
  add_custom_command(OUTPUT ${bitcode}
    COMMAND ${CLFORGE_CLANG} ${bitcode_flags} ${source} -o ${bitcode}.raw
            -dependency-file ${bitcode}.d -MT ${bitcode}
    COMMAND ${CLFORGE_OPT} -passes=${bitcode_passes} ${bitcode}.raw -o ${bitcode}
    DEPENDS ${source} DEPFILE ${bitcode}.d VERBATIM)
  list(APPEND bitcode_files ${bitcode})
  list(APPEND pack_arguments ${CMAKE_MATCH_1}=${bitcode})
endforeach()

add_executable(clforge_pack_builtins pack.cpp)
target_include_directories(clforge_pack_builtins PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(clforge_pack_builtins PRIVATE clforge_llvm)
# It runs only in the build, and leaves freeing its modules to the end of the process.
target_compile_options(clforge_pack_builtins PRIVATE -fno-sanitize=all)
target_link_options(clforge_pack_builtins PRIVATE -fno-sanitize=all)

set(libclc ${CLFORGE_LIBCLC_DIR}/nvptx64--.bc)
set(archive ${CMAKE_CURRENT_BINARY_DIR}/builtins.archive)
add_custom_command(OUTPUT ${archive}
  COMMAND clforge_pack_builtins ${archive} ${pack_arguments} plain=${libclc}
  DEPENDS clforge_pack_builtins ${bitcode_files} ${libclc} VERBATIM)

clforge_library(device_builtins
  SOURCES extensions.cpp link.cpp native.cpp pixel.cpp print.cpp sampling.cpp shards.cpp ${archive}
  PUBLIC clforge_base clforge_llvm
  PRIVATE clforge_opencl_headers)
set_target_properties(clforge_device_builtins PROPERTIES POSITION_INDEPENDENT_CODE ON)
set_source_files_properties(shards.cpp PROPERTIES OBJECT_DEPENDS ${archive}
                            COMPILE_DEFINITIONS CLFORGE_BUILTIN_ARCHIVE="${archive}")
# The time goes in LLVM's own code. GCC finds false faults in what it inlines from its headers.
set_property(SOURCE link.cpp pack.cpp PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>
             "$<$<CXX_COMPILER_ID:GNU>:-Wno-nonnull;-Wno-maybe-uninitialized>")
# These run for each pixel: their short loops must unroll, and rounding must not be a call.
set_property(SOURCE pixel.cpp sampling.cpp PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>
             -fno-math-errno)
