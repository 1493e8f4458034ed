# Installs libclforge with its CMake package and pkg-config file. Both find the tree from their own
# place in it, so it can be moved.

include(CMakePackageConfigHelpers)
set(CLFORGE_PACKAGE_DIR ${CMAKE_INSTALL_LIBDIR}/cmake/clforge)

install(TARGETS clforge_program EXPORT clforge-targets)
install(DIRECTORY include/clforge TYPE INCLUDE)
install(EXPORT clforge-targets NAMESPACE clforge:: DESTINATION ${CLFORGE_PACKAGE_DIR})

# The build tree has the package too, so that a command that is not installed can build projects.
set(built_package ${PROJECT_BINARY_DIR}/${CLFORGE_PACKAGE_DIR})
export(EXPORT clforge-targets NAMESPACE clforge:: FILE ${built_package}/clforge-targets.cmake)
configure_package_config_file(cmake/clforge-config.cmake.in ${built_package}/clforge-config.cmake
                              INSTALL_DESTINATION ${CLFORGE_PACKAGE_DIR})
write_basic_package_version_file(${built_package}/clforge-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
configure_file(cmake/clforge-functions.cmake ${built_package} COPYONLY)
install(FILES ${built_package}/clforge-config.cmake ${built_package}/clforge-config-version.cmake
              cmake/clforge-functions.cmake DESTINATION ${CLFORGE_PACKAGE_DIR})

file(RELATIVE_PATH pkgconfig_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/clforge.pc.in clforge.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/clforge.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
