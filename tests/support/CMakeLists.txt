clforge_test(support SOURCES run_test.cpp)
