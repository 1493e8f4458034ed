add_executable(clforge-agent device_queries.cpp file_server.cpp launch.cpp library.cpp main.cpp
                             session.cpp signatures.cpp standard_channel.cpp station.cpp)
target_link_libraries(clforge-agent PRIVATE clforge_program_core clforge_protocol)
# With its own hidden C++ runtime it runs on a bare target, and a driver gets the runtime that it
# asks for.
if(NOT CLFORGE_SANITIZE)
  target_link_options(clforge-agent PRIVATE -static-libstdc++ -static-libgcc
                      LINKER:--exclude-libs,ALL)
endif()
set_target_properties(clforge-agent PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CLFORGE_LIBEXEC_DIR})
install(TARGETS clforge-agent RUNTIME DESTINATION ${CLFORGE_LIBEXEC_DIR})
