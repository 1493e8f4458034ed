# Only scripts/test-device builds and runs what is here.
add_executable(boost_compute_client EXCLUDE_FROM_ALL boost_compute.cpp)
target_link_libraries(boost_compute_client PRIVATE clforge_opencl_headers OpenCL::OpenCL)
set_target_properties(boost_compute_client PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
