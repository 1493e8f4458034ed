add_subdirectory(builtins)
add_subdirectory(jit)
