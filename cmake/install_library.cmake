# Installs libclforge with its CMake package and pkg-config file. Both find the tree from their own
# place in it, so it can be moved.

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/clforge)

install(TARGETS clforge_program EXPORT clforge-targets)
install(DIRECTORY include/clforge TYPE INCLUDE)
install(EXPORT clforge-targets NAMESPACE clforge:: DESTINATION ${package_dir})

configure_package_config_file(cmake/clforge-config.cmake.in clforge-config.cmake
                              INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(clforge-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/clforge-functions.cmake DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/clforge-config.cmake
              ${PROJECT_BINARY_DIR}/clforge-config-version.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH pkgconfig_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/clforge.pc.in clforge.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/clforge.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
