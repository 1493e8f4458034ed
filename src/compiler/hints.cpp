#include "compiler/hints.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <cctype>

namespace clforge::compiler {
namespace {

constexpr auto npos = std::string_view::npos;

bool is_listed(std::string_view word, std::string_view list) {
  return contains(" " + std::string(list) + " ", " " + std::string(word) + " ");
}

// The first name that Clang's message quotes.
std::string first_quoted(std::string_view message) {
  const auto parts = split(message, '\'');
  return parts.size() < 3 ? "" : std::string(parts[1]);
}

std::string flat_buffer_hint(const Location& at) {
  const std::string general = "a buffer is flat, so it takes one index: ";
  // Clang points at the second `[` of `name[row][column]`.
  const std::string_view line = at.source_line;
  const std::size_t second = at.column - 1;
  if (second == 0 || second >= line.size() || line.substr(second - 1, 2) != "][")
    return contains(line, "][") ? general + "`buffer[row * width + column]`" : "";
  const std::size_t first = line.rfind('[', second - 1);
  const std::size_t end = line.find(']', second);
  if (first == npos || end == npos)
    return general + "`buffer[row * width + column]`";
  const auto in_name = [](unsigned char c) { return std::isalnum(c) || c == '_'; };
  std::size_t start = first;
  while (start > 0 && in_name(line[start - 1]))
    --start;
  std::string row(line.substr(first + 1, second - first - 2));
  if (!std::all_of(row.begin(), row.end(), in_name))
    row = "(" + row + ")";
  return general +
         in_quotes(std::string(line.substr(start, first + 1 - start)) + row + " * width + " +
                   std::string(line.substr(second + 1, end - second))) +
         ", with the row's width as an argument";
}

// Whether one of the last two lines has `__attribute__((...));`.
bool has_stray_semicolon(std::string_view text) {
  const std::size_t attribute = text.rfind("__attribute__");
  if (attribute == npos || text.size() - attribute > 400)
    return false;
  std::string rest(text.substr(attribute));
  if (std::count(rest.begin(), rest.end(), '\n') > 2)
    return false;
  std::erase_if(rest, is_space);
  const std::size_t semicolon = rest.find(';');
  return semicolon != npos && rest.find("));") + 2 == semicolon && rest.find('{') > semicolon;
}

std::string header_hint(const std::string& header) {
  if (is_listed(header, "assert.h complex.h ctype.h errno.h float.h inttypes.h limits.h math.h "
                        "stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h time.h "
                        "cmath cstdint cstdio cstdlib iostream vector algorithm"))
    return "a kernel has no C or C++ library: remove the #include, or put it under `#ifndef "
           "__OPENCL_VERSION__` if the host shares this file. Math functions, printf and "
           "types such as `uint` are built in";
  if (header.starts_with("CL/") || header.starts_with("OpenCL/"))
    return "that header is for the host program; a kernel needs none";
  return "name its folder with -I, here and in the options of clBuildProgram";
}

std::string undeclared_hint(const std::string& name) {
  if (is_listed(name, "malloc calloc realloc free"))
    return "a kernel cannot allocate: pass a buffer from the host, or use an array of fixed size";
  if (is_listed(name, "memcpy memset memmove strlen strcmp rand srand exit assert"))
    return "a kernel has no C library: write the function yourself";
  if (name.ends_with('f') &&
      is_listed(name.substr(0, name.size() - 1),
                "sqrt sin cos tan exp log log2 pow fabs floor ceil fmin fmax fmod atan2 round"))
    return "math functions take every type under one name: call " +
           in_quotes(name.substr(0, name.size() - 1));
  if (is_listed(name, "threadIdx blockIdx blockDim gridDim __syncthreads __global__ __shared__"))
    return "that is CUDA: OpenCL has get_local_id, get_group_id, get_local_size, get_num_groups, "
           "barrier, `kernel` and `local`";
  if (is_listed(name, "int8_t uint8_t int16_t uint16_t int32_t uint32_t int64_t uint64_t"))
    return "char, short, int and long have 8, 16, 32 and 64 bits on every device; uchar, ushort, "
           "uint and ulong are their unsigned forms";
  return "";
}

std::string hint_for(const Finding& finding, std::string_view text_before) {
  const auto says = [&](std::string_view part) { return contains(finding.message, part); };
  if (says("subscripted value is not an array"))
    return flat_buffer_hint(finding.location);
  if ((says("does not declare anything") || says("expected identifier or '('") ||
       says("attribute only applies to")) &&
      has_stray_semicolon(text_before))
    return "remove the `;` after `__attribute__((...))`: it cuts the attribute off from the "
           "function that it belongs to";
  if (says("changes address space of") || says("non-overlapping address spaces"))
    return "a pointer keeps its address space (global, local, constant or private), and no cast "
           "changes it: declare both sides with the same one, such as `global float*`\n"
           "a pointer declared without one is private, unless the program is built for the "
           "generic address space of OpenCL C 2.0 or 3.0";
  if (says("pointer arguments to kernel functions must"))
    return "write `global` before the type for a buffer, or `local` for memory that a work-group "
           "shares";
  if (says("can only be declared in the outermost scope of a kernel"))
    return "move the declaration to the top of the kernel; some drivers accept it here, but the "
           "specification does not";
  if (says("non-kernel function variable cannot be declared in"))
    return "declare it in the kernel, and pass this function a pointer to it";
  if (says("variable length arrays are not supported"))
    return "give the size as a constant with -D, or pass a `local` pointer and size it with "
           "clSetKernelArg";
  if (says("file not found"))
    return header_hint(first_quoted(finding.message));
  if (says("undeclared") || says("unknown type name"))
    return undeclared_hint(first_quoted(finding.message));
  if (says("requires cl_khr_fp64"))
    return "this device has no double: use float, or test `#ifdef cl_khr_fp64` and give both";
  return "";
}

} // namespace

void add_hint(Finding& finding, std::string_view text_before) {
  finding.hint = hint_for(finding, text_before);
}

} // namespace clforge::compiler
