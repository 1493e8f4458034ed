clforge_test(project SOURCES environments_test.cpp manifest_test.cpp LIBRARIES clforge_project)

clforge_test(workflow
  SOURCES
    build_test.cpp
    ide_test.cpp
    merge_test.cpp
    new_test.cpp
    templates_test.cpp
  LIBRARIES clforge_ide pugixml::pugixml)

# The tests build these as projects. This target only gives the linter their compile commands.
set(templates ${PROJECT_SOURCE_DIR}/examples/project)
file(GLOB template_sources ${templates}/*/src/main.*)
add_library(template_sources OBJECT EXCLUDE_FROM_ALL ${template_sources})
target_include_directories(template_sources PRIVATE ${templates}/common/src)
target_compile_definitions(template_sources PRIVATE CLFORGE_KERNEL_OPTIONS="")
target_link_libraries(template_sources PRIVATE clforge::program)
