add_executable(clforge
  build.cpp
  cache.cpp
  check.cpp
  check_options.cpp
  command_line.cpp
  compare.cpp
  compile.cpp
  debug.cpp
  deploy.cpp
  device_profile.cpp
  devices.cpp
  doctor.cpp
  ide.cpp
  init.cpp
  main.cpp
  metadata.cpp
  new.cpp
  project_options.cpp
  pull.cpp
  reference.cpp
  report.cpp
  report_option.cpp
  run.cpp
  sanitize.cpp
  sdk.cpp
  sdk_use.cpp
  shared_options.cpp
  test.cpp)
target_link_libraries(clforge PRIVATE
  clforge_program_core
  clforge_compiler
  clforge_deploy
  clforge_doctor
  clforge_ide
  clforge_project
  clforge_sanitize
  clforge_suites
  clforge_testing
  CLI11::CLI11)
set_target_properties(clforge PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(clforge clforge-compiler clforge-device)
install(TARGETS clforge RUNTIME DESTINATION bin)

add_subdirectory(reference)
