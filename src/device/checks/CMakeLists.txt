clforge_library(device_checks
  SOURCES
    accesses.cpp
    buffer.cpp
    checker.cpp
    collectives.cpp
    entry_points.cpp
    fault.cpp
    images.cpp
    launch.cpp
    log.cpp
    map.cpp
    races.cpp
    shadows.cpp
  PUBLIC clforge_device_report
  PRIVATE clforge_device_builtins clforge_opencl_headers)
set_target_properties(clforge_device_checks PROPERTIES POSITION_INDEPENDENT_CODE ON)
