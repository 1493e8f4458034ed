# The time goes in Clang's own code, so -O2 here would only make the build longer. GCC finds false
# faults in what it inlines from LLVM's headers.
set(llvm_client_options $<$<CONFIG:Release>:-O1>
                        $<$<CXX_COMPILER_ID:GNU>:-Wno-nonnull -Wno-maybe-uninitialized>)

clforge_library(kernel_options SOURCES build_options.cpp device_features.cpp
                PUBLIC clforge_base clforge_protocol)

# The front end: Clang in the caller's process. The built-in device, a shared library, links it too.
clforge_library(front_end
  SOURCES
    hints.cpp
    front/diagnostics.cpp
    front/embedded_headers.cpp
    front/generate_module.cpp
    front/hidden_pointer.cpp
    front/limits.cpp
    front/misplaced_kernel.cpp
    front/session.cpp
    front/source_files.cpp
    lints/barriers.cpp
    lints/features.cpp
    lints/plain_bodies.cpp
    lints/program.cpp
    lints/resources.cpp
    lints/syntax.cpp
  PUBLIC clforge_finding clforge_kernel_options clforge_protocol clforge_llvm)
set_target_properties(clforge_front_end clforge_kernel_options clforge_protocol
                      PROPERTIES POSITION_INDEPENDENT_CODE ON)
set(wrapped _ZN5clang4Sema28checkCommonAttributeFeaturesEPKNS_4DeclERKNS_10ParsedAttrEb)
set_property(SOURCE front/misplaced_kernel.cpp PROPERTY COMPILE_DEFINITIONS
             CLFORGE_WRAPPED="${wrapped}")
target_link_options(clforge_front_end INTERFACE LINKER:--wrap=${wrapped}
                    LINKER:--undefined=__wrap_${wrapped})
set_source_files_properties(front/embedded_headers.cpp PROPERTIES
  COMPILE_DEFINITIONS CLFORGE_CLANG_HEADERS="${CLFORGE_CLANG_HEADERS}"
  OBJECT_DEPENDS "${CLFORGE_CLANG_HEADERS}/opencl-c-base.h;${CLFORGE_CLANG_HEADERS}/opencl-c.h")
target_compile_options(clforge_front_end PRIVATE ${llvm_client_options})

# What the command and `clforge-compiler` say to each other.
clforge_library(compiler_jobs SOURCES job_encoding.cpp PUBLIC clforge_finding clforge_protocol)

# The command's side, which has no LLVM in it.
clforge_library(compiler
  SOURCES check_cache.cpp checker.cpp inputs.cpp job.cpp offline_compiler.cpp
    outputs.cpp profiles.cpp
  PUBLIC clforge_compiler_jobs clforge_kernel_options clforge_target clforge_program_core)

find_library(CLFORGE_SPIRV_TOOLS_LIBRARY NAMES libSPIRV-Tools.a SPIRV-Tools)
if(NOT CLFORGE_SPIRV_TOOLS_LIBRARY)
  message(FATAL_ERROR "clforge needs the library of SPIRV-Tools. Install it (Debian: spirv-tools), "
                      "or set CLFORGE_SPIRV_TOOLS_LIBRARY to its file.")
endif()

add_executable(clforge-compiler
  back/emit.cpp back/passes.cpp back/ptx_images.cpp back/spirv_repairs.cpp
  back/spirv_validation.cpp worker/main.cpp
  ../support/parallel.cpp) # Without the rest of support, which would load shared libraries.
target_link_libraries(clforge-compiler PRIVATE
  clforge_front_end clforge_compiler_jobs ${CLFORGE_SPIRV_TOOLS_LIBRARY})
target_compile_options(clforge-compiler PRIVATE ${llvm_client_options})
# Relocating LLVM's tables and binding a shared C++ runtime would take longer than a check.
if(NOT CLFORGE_SANITIZE)
  target_link_options(clforge-compiler PRIVATE -no-pie -static-libstdc++ -static-libgcc)
endif()
set_target_properties(clforge-compiler PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CLFORGE_LIBEXEC_DIR})
install(TARGETS clforge-compiler RUNTIME DESTINATION ${CLFORGE_LIBEXEC_DIR})

clforge_data(profiles profiles)
clforge_data(ptx ptx)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${CLFORGE_DATA_DIR}/libclc)
file(REAL_PATH ${CLFORGE_LIBCLC_DIR}/nvptx64--.bc libclc)
file(CREATE_LINK ${libclc} ${PROJECT_BINARY_DIR}/${CLFORGE_DATA_DIR}/libclc/nvptx64--.bc SYMBOLIC)
install(FILES ${libclc} DESTINATION ${CLFORGE_DATA_DIR}/libclc RENAME nvptx64--.bc)
