clforge_library(target
  SOURCES agent.cpp builtin.cpp devices.cpp driver.cpp environment.cpp registry.cpp
  PUBLIC clforge_support clforge_protocol clforge_opencl_headers)
add_dependencies(clforge_target clforge-agent)
