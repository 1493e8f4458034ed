clforge_library(target
  SOURCES agent.cpp builtin.cpp devices.cpp driver.cpp environment.cpp host_lines.cpp journal_file.cpp
          registry.cpp
  PUBLIC clforge_device_journal clforge_support clforge_protocol clforge_opencl_headers)
add_dependencies(clforge_target clforge-agent)
