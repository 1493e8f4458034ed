add_library(clforge_harness STATIC drivers.cpp main.cpp sandbox.cpp)
target_include_directories(clforge_harness PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(clforge_harness PUBLIC clforge_support GTest::gmock GTest::gtest rapidcheck)
set_property(SOURCE sandbox.cpp PROPERTY COMPILE_DEFINITIONS
             CLFORGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
