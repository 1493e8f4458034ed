clforge_library(reference
  SOURCES bash.cpp definition.cpp fish.cpp manual.cpp zsh.cpp
  PUBLIC clforge_support)
target_link_libraries(clforge PRIVATE clforge_reference)

# The command writes these itself, so a build for another machine goes without them.
if(CMAKE_CROSSCOMPILING)
  return()
endif()

# describe(FILE ARGUMENT...): share/FILE is what `clforge ARGUMENT...` prints.
function(describe file)
  set(output ${PROJECT_BINARY_DIR}/share/${file})
  cmake_path(GET file PARENT_PATH folder)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/${folder})
  add_custom_command(OUTPUT ${output} COMMAND clforge ${ARGN} > ${output} DEPENDS clforge VERBATIM)
  target_sources(clforge-reference PRIVATE ${output})
  install(FILES ${output} DESTINATION share/${folder})
endfunction()

add_custom_target(clforge-reference ALL)
describe(bash-completion/completions/clforge completion bash)
describe(zsh/site-functions/_clforge completion zsh)
describe(fish/vendor_completions.d/clforge.fish completion fish)
describe(man/man1/clforge.1 manual)
