clforge_test(base SOURCES files_test.cpp text_test.cpp)
