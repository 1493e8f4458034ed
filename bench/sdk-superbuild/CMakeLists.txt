# The peer of bench/sdk: the default components as a CMake superbuild, with the options that their
# recipes have. Each NAME_source variable is the path of an archive or of a git repository.
cmake_minimum_required(VERSION 3.24)
project(superbuild NONE)
include(ExternalProject)

set(prefix ${PROJECT_BINARY_DIR}/prefix)
set(common -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX=${prefix} -DCMAKE_INSTALL_LIBDIR=lib
           -DCMAKE_PREFIX_PATH=${prefix} -DBUILD_TESTING=OFF)

foreach(name opencl-headers opencl-clhpp icd-loader clinfo)
  if(IS_DIRECTORY ${${name}_source})
    set(${name} GIT_REPOSITORY ${${name}_source} GIT_TAG release)
  else()
    set(${name} URL ${${name}_source})
  endif()
endforeach()

ExternalProject_Add(opencl-headers ${opencl-headers}
                    CMAKE_ARGS ${common} -DCMAKE_C_COMPILER_FORCED=ON)
ExternalProject_Add(opencl-clhpp ${opencl-clhpp} DEPENDS opencl-headers
                    CMAKE_ARGS ${common} -DBUILD_DOCS=OFF -DBUILD_EXAMPLES=OFF
                               -DCMAKE_CXX_COMPILER_FORCED=ON)
ExternalProject_Add(icd-loader ${icd-loader} DEPENDS opencl-headers
                    CMAKE_ARGS ${common} -DENABLE_OPENCL_LAYERINFO=OFF)
ExternalProject_Add(clinfo ${clinfo} DEPENDS icd-loader BUILD_IN_SOURCE ON
                    CONFIGURE_COMMAND ""
                    BUILD_COMMAND make CFLAGS=-std=c99 CPPFLAGS=-I${prefix}/include
                                  LDFLAGS=-L${prefix}/lib
                    INSTALL_COMMAND make install PREFIX=${prefix})
