add_executable(clforge
  cache.cpp
  command_line.cpp
  device_profile_option.cpp
  devices.cpp
  main.cpp
  sanitize.cpp
  sdk.cpp
  sdk_use.cpp
  test.cpp)
target_link_libraries(clforge PRIVATE
  clforge_program_core
  clforge_project
  clforge_suites
  clforge_testing
  CLI11::CLI11)
add_dependencies(clforge clforge-device)
set_target_properties(clforge PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
install(TARGETS clforge RUNTIME DESTINATION bin)
