clforge_test(cli SOURCES reference_test.cpp NEEDS clforge-reference)
