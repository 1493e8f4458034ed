clforge_test(cli SOURCES conventions_test.cpp reference_test.cpp NEEDS clforge-reference)

# One shared C++ library would double the command's start-up, and the archive carries none.
if(NOT CLFORGE_SANITIZE)
  add_test(NAME cli.NeedsOnlyTheCLibrary COMMAND ${CMAKE_READELF} -d $<TARGET_FILE:clforge>)
  set_tests_properties(cli.NeedsOnlyTheCLibrary PROPERTIES
                       FAIL_REGULAR_EXPRESSION "lib(stdc|fmt|toml|pugi)")
endif()
