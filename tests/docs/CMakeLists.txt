# One test for each page of the manual: `docs.README`, `docs.sanitize` and so on. See check_page.py.

find_package(Python3 3.11 REQUIRED)

add_executable(docs_application application.c)
target_link_libraries(docs_application PRIVATE clforge::program)

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  add_test(NAME docs.${name}
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/check_page.py
                   ${PROJECT_BINARY_DIR} $<TARGET_FILE:docs_application> ${page})
endforeach()

add_test(NAME docs.the_checks_can_fail
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/wrong_pages.py
                 ${PROJECT_BINARY_DIR} $<TARGET_FILE:docs_application>)
