add_executable(clforge
  command_line.cpp
  main.cpp)
target_link_libraries(clforge PRIVATE
  clforge_project
  CLI11::CLI11)
set_target_properties(clforge PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
install(TARGETS clforge RUNTIME DESTINATION bin)
