# The device is this program's OpenCL library, so bad handles reach it and not a loader.
clforge_test(device_api
  SOURCES event_test.cpp fixture.cpp handle_test.cpp kernel_test.cpp memory_test.cpp
  LIBRARIES clforge-device clforge_opencl_headers)

# An ordinary application, linked to the system's loader.
add_executable(device_client client.cpp)
target_link_libraries(device_client PRIVATE clforge_opencl_headers OpenCL::OpenCL)
set_target_properties(device_client PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)

clforge_test(device_command SOURCES command_test.cpp LIBRARIES clforge_target
             NEEDS clforge-device device_client)
