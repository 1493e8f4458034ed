# The scripts beside this file build these when they need them.
add_executable(bench_load EXCLUDE_FROM_ALL load.cpp)
target_link_libraries(bench_load PRIVATE clforge::program clforge_opencl_headers)

add_executable(bench_load_boost EXCLUDE_FROM_ALL load_boost.cpp)
target_link_libraries(bench_load_boost PRIVATE OpenCL::OpenCL clforge_opencl_headers
                      boost_filesystem)

add_executable(bench_device EXCLUDE_FROM_ALL device.cpp)
target_link_libraries(bench_device PRIVATE OpenCL::OpenCL clforge_opencl_headers)

add_executable(bench_builtins EXCLUDE_FROM_ALL builtins.cpp)
target_link_libraries(bench_builtins PRIVATE clforge_device_builtins clforge_front_end fmt::fmt)

add_executable(bench_device_calls EXCLUDE_FROM_ALL device_calls.cpp)
target_link_libraries(bench_device_calls PRIVATE OpenCL::OpenCL clforge_opencl_headers)

add_executable(bench_checks EXCLUDE_FROM_ALL checks.cpp)
target_link_libraries(bench_checks PRIVATE OpenCL::OpenCL clforge_opencl_headers)
