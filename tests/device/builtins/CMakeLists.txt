clforge_test(device_builtins
  SOURCES accuracy_test.cpp conversion_test.cpp image_test.cpp kernel_test.cpp link_test.cpp
          math_reference.cpp print_test.cpp ../jit/fixture.cpp
  LIBRARIES clforge_device_builtins clforge_device_jit clforge_front_end clforge_opencl_headers
  NEEDS clforge-device)
