# The journal stands apart because the command reads what the device writes.
clforge_library(device_journal SOURCES journal.cpp PUBLIC clforge_finding)

clforge_library(device_report
  SOURCES host_stack.cpp report.cpp sources.cpp
  PUBLIC clforge_device_journal ${CMAKE_DL_LIBS})
set_target_properties(clforge_device_journal clforge_device_report
                      PROPERTIES POSITION_INDEPENDENT_CODE ON)
