clforge_test(target SOURCES devices_test.cpp)
