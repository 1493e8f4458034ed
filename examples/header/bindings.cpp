/*!
[config]
kind: header
std: c++17
!*/
#include <CL/opencl.hpp>

#include <type_traits>

static_assert(std::is_nothrow_move_constructible_v<cl::Buffer>);
