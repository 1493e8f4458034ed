# Static, so that the device needs no Boost where it is installed.
find_path(CLFORGE_BOOST_INCLUDE_DIR boost/context/detail/fcontext.hpp)
find_library(CLFORGE_BOOST_CONTEXT libboost_context.a)
if(NOT CLFORGE_BOOST_INCLUDE_DIR OR NOT CLFORGE_BOOST_CONTEXT)
  message(FATAL_ERROR "clforge needs Boost.Context as a static library. Install it (Debian: "
                      "libboost-context-dev), or add its prefix to CMAKE_PREFIX_PATH.")
endif()

set(llvm_sources
    code.cpp
    debug/debug_info.cpp
    instrument/builtin_checks.cpp
    instrument/companions.cpp
    instrument/components.cpp
    instrument/emitter.cpp
    instrument/flow.cpp
    instrument/instrument.cpp
    instrument/memory_checks.cpp
    instrument/prepare.cpp
    instrument/propagation.cpp
    instrument/rewriter.cpp
    instrument/source_info.cpp
    instrument/variables.cpp
    ir/bitcode.cpp
    ir/code_generator.cpp
    ir/entry.cpp
    ir/executable.cpp
    ir/group_loops.cpp
    ir/hidden_arguments.cpp
    ir/lane_plan.cpp
    ir/lanes.cpp
    ir/lowering.cpp
    ir/object.cpp
    ir/reach.cpp
    ir/source_names.cpp
    ir/uniformity.cpp)

clforge_library(device_jit
  SOURCES
    ${llvm_sources}
    debug/focus.cpp
    debug/registration.cpp
    object_cache.cpp
    program.cpp
    run/fibres.cpp
    run/team.cpp
    run/worker.cpp
    sources/nearby_files.cpp
    sources/origin.cpp
    tiered_kernel.cpp
  PUBLIC clforge_device_checks clforge_device_report clforge_protocol
  PRIVATE clforge_device_builtins clforge_front_end clforge_program_core ${CLFORGE_BOOST_CONTEXT})
set_target_properties(clforge_device_jit PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(clforge_device_jit SYSTEM PRIVATE ${CLFORGE_BOOST_INCLUDE_DIR})
set_property(SOURCE program.cpp PROPERTY COMPILE_DEFINITIONS
             CLFORGE_RELEASE="${PROJECT_VERSION}+llvm${CLFORGE_LLVM_VERSION}")
# As for the front end: the time goes in LLVM's own code, and GCC finds false faults in its headers.
set_property(SOURCE ${llvm_sources} PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>
             "$<$<CXX_COMPILER_ID:GNU>:-Wno-nonnull;-Wno-maybe-uninitialized>")
# The key of cached objects holds the build id.
target_link_options(clforge_device_jit INTERFACE LINKER:--build-id)
