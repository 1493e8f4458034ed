clforge_test(doctor
  SOURCES driver_test.cpp hardware_test.cpp loader_test.cpp registration_test.cpp stage.cpp
  LIBRARIES clforge_doctor)
