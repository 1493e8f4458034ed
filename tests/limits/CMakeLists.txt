clforge_test(limits SOURCES limits_test.cpp LIBRARIES clforge_program_core clforge_test_formats)
string(REPLACE "," " " sanitizers "${CLFORGE_SANITIZE}") # A comma would end the expression's argument.
target_compile_definitions(limits_test PRIVATE
  CLFORGE_IS_RELEASE=$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${sanitizers}>>>)
