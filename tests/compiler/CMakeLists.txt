clforge_test(compiler
  SOURCES check_test.cpp cmake_test.cpp compile_test.cpp finding_test.cpp limits_test.cpp
          lint_test.cpp plain_bodies_test.cpp
  LIBRARIES clforge_compiler clforge_testing
  NEEDS clforge-agent clforge_program)
