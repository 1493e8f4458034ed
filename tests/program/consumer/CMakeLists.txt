# A user's project, built outside the checkout by consumer_test.cpp.
cmake_minimum_required(VERSION 3.22)
project(consumer C CXX)

if(FROM_GIT)
  include(FetchContent)
  FetchContent_Declare(clforge GIT_REPOSITORY ${FROM_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(clforge)
else()
  find_package(clforge 0.1 REQUIRED)
endif()

foreach(language c cpp)
  add_executable(in_${language} main.${language})
  target_link_libraries(in_${language} PRIVATE clforge::program)
  target_compile_options(in_${language} PRIVATE -Wall -Wextra -Wpedantic -Werror)
endforeach()
set_target_properties(in_c PROPERTIES C_STANDARD 99)
configure_file(answer.cl . COPYONLY)
