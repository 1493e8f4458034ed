clforge_test(cli SOURCES conventions_test.cpp reference_test.cpp NEEDS clforge-reference)
