# Configured with a user's toolchain file, this writes down the compilers and flags that the file
# selects, as CMake lists, for builds that do not use CMake.
cmake_minimum_required(VERSION 3.20)

# Nothing is compiled here, so CMake's trial builds are skipped.
set(CMAKE_C_COMPILER_FORCED ON)
set(CMAKE_CXX_COMPILER_FORCED ON)
project(toolchain_probe LANGUAGES C CXX)

foreach(language C CXX)
  separate_arguments(compiler UNIX_COMMAND "${CMAKE_${language}_COMPILER_ARG1}")
  list(PREPEND compiler "${CMAKE_${language}_COMPILER}")
  if(CMAKE_${language}_COMPILER_TARGET AND CMAKE_${language}_COMPILER_ID MATCHES Clang)
    list(APPEND compiler "--target=${CMAKE_${language}_COMPILER_TARGET}")
  endif()
  if(CMAKE_SYSROOT)
    list(APPEND compiler "--sysroot=${CMAKE_SYSROOT}")
  endif()
  file(WRITE "${PROJECT_BINARY_DIR}/${language}-compiler" "${compiler}")
  separate_arguments(flags UNIX_COMMAND "${CMAKE_${language}_FLAGS}")
  file(WRITE "${PROJECT_BINARY_DIR}/${language}-flags" "${flags}")
endforeach()

separate_arguments(flags UNIX_COMMAND "${CMAKE_EXE_LINKER_FLAGS}")
file(WRITE "${PROJECT_BINARY_DIR}/link-flags" "${flags}")
if(CMAKE_CROSSCOMPILING)
  file(TOUCH "${PROJECT_BINARY_DIR}/cross")
endif()
