clforge_library(selector SOURCES selector.cpp PUBLIC clforge_base)

clforge_library(target
  SOURCES
    address.cpp
    agent.cpp
    builtin.cpp
    connection.cpp
    cross_build.cpp
    cross_toolchain.cpp
    devices.cpp
    driver.cpp
    elf.cpp
    environment.cpp
    host_lines.cpp
    journal_file.cpp
    pull.cpp
    registry.cpp
    remote_sources.cpp
    shell.cpp
    target.cpp
    target_files.cpp
    targets.cpp
  PUBLIC clforge_device_journal clforge_support clforge_protocol clforge_opencl_headers
         clforge_selector
  PRIVATE clforge_program_core)
add_dependencies(clforge_target clforge-agent)
