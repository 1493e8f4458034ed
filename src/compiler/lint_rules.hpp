#pragma once

#include <array>
#include <string_view>

namespace clforge::compiler {

struct LintRule {
  std::string_view name;
  std::string_view reason;
  std::string_view remedy;
};

namespace rules {

inline constexpr LintRule unguarded_feature = {
    "unguarded-feature", "the feature is optional, and a device without it refuses the program",
    "test the feature's macro with #ifdef, and give a fallback or an #error in the #else"};
inline constexpr LintRule vector_subscript = {
    "vector-subscript", "`[]` on a vector is an extension of Clang that other compilers refuse",
    "name the component (`.x`, `.s3`), or copy the vector to an array with vstore"};
inline constexpr LintRule bare_inline = {
    "bare-inline", "C99 emits no body for it, so linking fails wherever a call is not inlined",
    "write `static inline`"};
inline constexpr LintRule local_memory = {
    "local-memory", "the build or the launch fails, often with CL_OUT_OF_RESOURCES",
    "use smaller tiles, or size them with -D from CL_DEVICE_LOCAL_MEM_SIZE"};
inline constexpr LintRule constant_memory = {
    "constant-memory", "the build or the launch fails, often with CL_OUT_OF_RESOURCES",
    "pass the data in a `global const` buffer"};
inline constexpr LintRule work_group_size = {
    "work-group-size", "the launch fails with CL_INVALID_WORK_GROUP_SIZE",
    "require a smaller size, or set it with -D from CL_DEVICE_MAX_WORK_GROUP_SIZE"};
inline constexpr LintRule recursion = {"recursion",
                                       "OpenCL forbids recursion, and most GPUs have no call stack",
                                       "write a loop, with an array of fixed size as its stack"};
inline constexpr LintRule double_literal = {
    "double-literal",
    "double is many times slower on most GPUs, and devices without it round differently",
    "add the suffix `f` (`_F` for M_PI and its like), or build with -cl-single-precision-constant"};
inline constexpr LintRule divergent_barrier = {
    "divergent-barrier",
    "all work-items of a work-group must reach a barrier, or the kernel may hang or misbehave",
    "let every work-item reach the barrier, and put only the work under the condition"};
inline constexpr LintRule struct_layout = {
    "struct-layout", "the kernel then reads other bytes than the host wrote",
    "use types of fixed size, put the widest first and spell out the padding; on the host use "
    "cl_float4 and its like"};

inline constexpr std::array all = {unguarded_feature, vector_subscript, bare_inline, local_memory,
                                   constant_memory,   work_group_size,  recursion,   double_literal,
                                   divergent_barrier, struct_layout};

} // namespace rules
} // namespace clforge::compiler
