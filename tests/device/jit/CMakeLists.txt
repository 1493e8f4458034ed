clforge_test(jit
  SOURCES build_test.cpp fixture.cpp launch_test.cpp tiers_test.cpp
  LIBRARIES clforge_device_jit clforge_device_builtins clforge_program_core)
