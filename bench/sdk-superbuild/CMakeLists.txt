# The peer of bench/sdk: the default components as a CMake superbuild, with the options that their
# recipes have. Each NAME_archive variable is the path of that component's archive.
cmake_minimum_required(VERSION 3.24)
project(superbuild NONE)
include(ExternalProject)

set(prefix ${PROJECT_BINARY_DIR}/prefix)
set(common -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX=${prefix} -DCMAKE_INSTALL_LIBDIR=lib
           -DCMAKE_PREFIX_PATH=${prefix} -DBUILD_TESTING=OFF)

ExternalProject_Add(opencl-headers URL ${opencl-headers_archive} CMAKE_ARGS ${common})
ExternalProject_Add(opencl-clhpp URL ${opencl-clhpp_archive} DEPENDS opencl-headers
                    CMAKE_ARGS ${common} -DBUILD_DOCS=OFF -DBUILD_EXAMPLES=OFF)
ExternalProject_Add(icd-loader URL ${icd-loader_archive} DEPENDS opencl-headers CMAKE_ARGS ${common})
ExternalProject_Add(clinfo URL ${clinfo_archive} DEPENDS icd-loader BUILD_IN_SOURCE ON
                    CONFIGURE_COMMAND ""
                    BUILD_COMMAND make CFLAGS=-std=c99 CPPFLAGS=-I${prefix}/include
                                  LDFLAGS=-L${prefix}/lib
                    INSTALL_COMMAND make install PREFIX=${prefix})
