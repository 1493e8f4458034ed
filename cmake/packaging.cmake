# `cmake --build --preset release --target package` makes
# a Debian package and an archive that can be unpacked anywhere.

# The archive carries the shared libraries that not every system has in this folder.
set(CPACK_CLFORGE_CARRIED_DIR ${CLFORGE_DRIVER_DIR}/carried)
set_target_properties(clforge PROPERTIES INSTALL_RPATH $ORIGIN/../${CPACK_CLFORGE_CARRIED_DIR})
set_target_properties(clforge-device PROPERTIES INSTALL_RPATH $ORIGIN/carried)
# Otherwise CMake pads the path in the build tree with empty entries, which mean the working folder.
set_target_properties(clforge clforge-device PROPERTIES
                      BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)

install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY examples TYPE DOC PATTERN project EXCLUDE)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/dist)
set(CPACK_PACKAGE_FILE_NAME clforge-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The clforge maintainers" CACHE STRING "The Debian package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION [[
clforge tests kernels, headers and libraries on each OpenCL driver of a
machine, checks kernels without a device, and finds their faults on a
built-in device. It comes with libclforge, which loads programs.]])
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/finish_package.cmake)
set(CPACK_POST_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/repack_deb.cmake)
set(CPACK_CLFORGE_DOC_DIR ${CMAKE_INSTALL_DOCDIR})

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE none) # repack_deb.cmake compresses it.
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
file(CONFIGURE OUTPUT debian/triggers CONTENT "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_BINARY_DIR}/debian/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "cmake, curl, g++, gdb, git, ninja-build, ocl-icd-opencl-dev, opencl-clhpp-headers")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "opencl-icd, openssh-client, piglit")

include(CPack)
