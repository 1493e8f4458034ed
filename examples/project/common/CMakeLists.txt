cmake_minimum_required(VERSION 3.22)
project(@PROGRAM@ LANGUAGES @LANGUAGE@)

@STANDARD@

find_package(clforge REQUIRED)

add_executable(@PROGRAM@ @MAIN@)
target_link_libraries(@PROGRAM@ PRIVATE clforge::program m)
target_compile_options(@PROGRAM@ PRIVATE -Wall -Wextra)

# Checks the kernels that clforge.toml names, and puts them beside the program.
clforge_add_kernels(@PROGRAM@ MANIFEST)

enable_testing()
add_test(NAME program COMMAND @PROGRAM@)
clforge_add_tests(MANIFEST)
