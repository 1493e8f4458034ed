clforge_test(target
  SOURCES devices_test.cpp faults_test.cpp transport_test.cpp
  LIBRARIES clforge_target)
