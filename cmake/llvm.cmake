# Clang and LLVM 22 as static libraries: the target `clforge_llvm`.
#
# Static, because a shared LLVM takes 20 ms to load and clashes with the one that a driver in the
# same process brings. LLVM's own CMake package is not used: Debian's links every Clang library to
# the shared LLVM, and asks for Z3, Polly and libedit, which nothing here calls.

set(CLFORGE_LLVM_VERSION 22)
find_path(CLFORGE_LLVM_ROOT lib/clang/${CLFORGE_LLVM_VERSION}/include/opencl-c-base.h
          HINTS /usr/lib/llvm-${CLFORGE_LLVM_VERSION} /usr/lib/llvm${CLFORGE_LLVM_VERSION}
                /usr/lib64/llvm${CLFORGE_LLVM_VERSION}
          PATHS ${CMAKE_PREFIX_PATH} /usr/local /usr NO_DEFAULT_PATH
          DOC "The prefix of Clang and LLVM ${CLFORGE_LLVM_VERSION}")
if(NOT EXISTS ${CLFORGE_LLVM_ROOT}/lib/libclangSema.a
   OR NOT EXISTS ${CLFORGE_LLVM_ROOT}/lib/libLLVMCore.a)
  message(FATAL_ERROR
          "clforge needs the static libraries of Clang and LLVM ${CLFORGE_LLVM_VERSION}. Install "
          "them (Debian: libclang-22-dev and llvm-22-dev), or set CLFORGE_LLVM_ROOT to their prefix.")
endif()
set(CLFORGE_CLANG_HEADERS ${CLFORGE_LLVM_ROOT}/lib/clang/${CLFORGE_LLVM_VERSION}/include)

# libclc's builtins for `nvptx64--` and for NVIDIA's driver.
find_path(CLFORGE_LIBCLC_DIR nvptx64--.bc HINTS ${CLFORGE_LLVM_ROOT}/share/clc
          PATHS /usr/lib/clc /usr/lib64/clc /usr/share/clc DOC "The folder of libclc's bitcode")
if(NOT CLFORGE_LIBCLC_DIR)
  message(FATAL_ERROR "clforge needs libclc ${CLFORGE_LLVM_VERSION}. Install it (Debian: "
                      "libclc-22), or set CLFORGE_LIBCLC_DIR to the folder of nvptx64--.bc.")
endif()

find_package(ZLIB REQUIRED)
find_library(CLFORGE_ZSTD_LIBRARY zstd REQUIRED)

# The linker takes from an archive only what is called, so naming all of LLVM's costs nothing.
file(GLOB archives ${CLFORGE_LLVM_ROOT}/lib/libLLVM*.a)
foreach(name CodeGen Frontend Parse Serialization Sema Analysis AnalysisLifetimeSafety ASTMatchers
             APINotes Edit AST Lex Options Driver Support Basic)
  list(PREPEND archives ${CLFORGE_LLVM_ROOT}/lib/libclang${name}.a)
endforeach()

add_library(clforge_llvm INTERFACE)
target_include_directories(clforge_llvm SYSTEM INTERFACE ${CLFORGE_LLVM_ROOT}/include)
list(JOIN archives " " archives)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/llvm-archives.ld CONTENT "GROUP(${archives})\n")
target_link_libraries(clforge_llvm INTERFACE ${PROJECT_BINARY_DIR}/llvm-archives.ld ZLIB::ZLIB
                      ${CLFORGE_ZSTD_LIBRARY} Threads::Threads ${CMAKE_DL_LIBS})
# Nothing of LLVM is exported from what links it.
target_link_options(clforge_llvm INTERFACE LINKER:--gc-sections LINKER:--as-needed
                    LINKER:--exclude-libs,ALL)
# lld links these in a second, GNU ld in twenty.
if(EXISTS ${CLFORGE_LLVM_ROOT}/bin/ld.lld)
  target_link_options(clforge_llvm INTERFACE -B${CLFORGE_LLVM_ROOT}/bin -fuse-ld=lld)
endif()
