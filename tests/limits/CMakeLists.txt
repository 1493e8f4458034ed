clforge_test(limits SOURCES limits_test.cpp LIBRARIES clforge_program_core clforge_test_formats)
target_compile_definitions(limits_test PRIVATE
  CLFORGE_IS_RELEASE=$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${CLFORGE_SANITIZE}>>>)
