clforge_test(jit
  SOURCES build_test.cpp fixture.cpp launch_test.cpp origin_test.cpp tiers_test.cpp
  LIBRARIES clforge_device_jit clforge_device_builtins clforge_program_core)

add_test(NAME jit.piglit_sample
         COMMAND ${PROJECT_SOURCE_DIR}/scripts/test-device-piglit --every 11
                 --driver $<TARGET_FILE:clforge-device>)
