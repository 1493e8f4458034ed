# How every target of clforge is compiled, and where its outputs go.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# The build tree has the shape of an installed one, so the command finds its parts the same way in
# both (support/installation.hpp).
set(CLFORGE_LIBEXEC_DIR libexec/clforge)
set(CLFORGE_DATA_DIR share/clforge)
set(CLFORGE_DRIVER_DIR lib/clforge)

if(PROJECT_IS_TOP_LEVEL)
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
  find_program(CLFORGE_CCACHE ccache)
  if(CLFORGE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CLFORGE_CCACHE})
  endif()
endif()

# Designated initializers leave members at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
                    $<$<BOOL:${CLFORGE_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 reports overlap inside `"literal" + std::string` (GCC bug 105329).
  add_compile_options(-Wno-restrict)
endif()
if(CLFORGE_SANITIZE)
  add_compile_options(-fsanitize=${CLFORGE_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${CLFORGE_SANITIZE})
endif()

# clforge_library(NAME SOURCES ... [PUBLIC ...] [PRIVATE ...])
# The static library `clforge_NAME` of one folder under src/.
function(clforge_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(clforge_${name} STATIC ${arg_SOURCES})
  target_include_directories(clforge_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src
                                                    ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(clforge_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# clforge_data(FOLDER NAME)
# Ships FOLDER as share/clforge/NAME, in the build tree and when installed.
function(clforge_data folder name)
  cmake_path(ABSOLUTE_PATH folder)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${CLFORGE_DATA_DIR})
  file(CREATE_LINK ${folder} ${PROJECT_BINARY_DIR}/${CLFORGE_DATA_DIR}/${name} SYMBOLIC)
  install(DIRECTORY ${folder}/ DESTINATION ${CLFORGE_DATA_DIR}/${name} USE_SOURCE_PERMISSIONS)
endfunction()
