# The front end: Clang in the caller's process. The built-in device, a shared library, links it too.
clforge_library(front_end
  SOURCES
    build_options.cpp
    device_features.cpp
    hints.cpp
    front/diagnostics.cpp
    front/embedded_headers.cpp
    front/generate_module.cpp
    front/limits.cpp
    front/misplaced_kernel.cpp
    front/session.cpp
    front/source_files.cpp
  PUBLIC clforge_finding clforge_protocol clforge_llvm)
set_target_properties(clforge_front_end clforge_protocol PROPERTIES POSITION_INDEPENDENT_CODE ON)
set(wrapped _ZN5clang4Sema28checkCommonAttributeFeaturesEPKNS_4DeclERKNS_10ParsedAttrEb)
set_property(SOURCE front/misplaced_kernel.cpp PROPERTY COMPILE_DEFINITIONS
             CLFORGE_WRAPPED="${wrapped}")
target_link_options(clforge_front_end INTERFACE LINKER:--wrap=${wrapped}
                    LINKER:--undefined=__wrap_${wrapped})
set_source_files_properties(front/embedded_headers.cpp PROPERTIES
  COMPILE_DEFINITIONS CLFORGE_CLANG_HEADERS="${CLFORGE_CLANG_HEADERS}"
  OBJECT_DEPENDS "${CLFORGE_CLANG_HEADERS}/opencl-c-base.h;${CLFORGE_CLANG_HEADERS}/opencl-c.h")
# The time goes in Clang's own code, so -O2 here would only make the build a third longer. GCC finds
# false faults in what it inlines from LLVM's headers.
target_compile_options(clforge_front_end PRIVATE $<$<CONFIG:Release>:-O1>
                       $<$<CXX_COMPILER_ID:GNU>:-Wno-nonnull -Wno-maybe-uninitialized>)
