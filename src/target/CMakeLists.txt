clforge_library(target
  SOURCES environment.cpp
  PUBLIC clforge_support clforge_protocol)
