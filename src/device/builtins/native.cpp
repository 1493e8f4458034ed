// The native functions that cl/ declares. Their names begin with `__clforge_`, so that a program
// may have functions of its own called `sinf` or `pow`.

#include "device/builtins/libm.h"
#include "device/builtins/library.hpp"
#include "device/builtins/print.hpp"
#include "device/builtins/sampling.hpp"

#include <cmath>
#include <map>

namespace clforge::device::builtins {
namespace {

int print_to(std::string* out, const char* format, const PrintArgument* arguments, unsigned count,
             const std::byte* values) noexcept {
  try {
    return out->size() < max_printed_size && print(*out, format, {arguments, count}, values) ? 0
                                                                                             : -1;
  } catch (const std::bad_alloc&) {
    return -1;
  }
}

// `lgamma` itself writes a global variable.
double log_gamma(double x) noexcept {
  int sign = 0;
  return lgamma_r(x, &sign);
}

// Naming the type picks one of the C library's overloads.
template <typename Function>
void* address(Function* function) {
  return reinterpret_cast<void*>(function);
}

} // namespace

#define UNARY(name)                                                                                \
  {"__clforge_" #name "f", address<float(float)>(name##f)},                                        \
      {"__clforge_" #name, address<double(double)>(name)},
#define BINARY(name)                                                                               \
  {"__clforge_" #name "f", address<float(float, float)>(name##f)},                                 \
      {"__clforge_" #name, address<double(double, double)>(name)},

void* native_function(std::string_view symbol) {
  static const std::map<std::string_view, void*> functions = {
      {"__clforge_print", address(print_to)},
      {"__clforge_read_image", address(read_image)},
      {"__clforge_sample_image", address(sample_image)},
      {"__clforge_write_image", address(write_image)},
      {"__clforge_lgamma", address(log_gamma)},
      {"__clforge_remainder", address<double(double, double)>(remainder)},
      {"__clforge_ldexpf", address(ldexpf)},
      {"__clforge_ldexp", address<double(double, int)>(ldexp)},
      CLFORGE_EACH_LIBM_UNARY(UNARY) CLFORGE_EACH_LIBM_BINARY(BINARY)};
  const auto found = functions.find(symbol);
  return found != functions.end() ? found->second : nullptr;
}

} // namespace clforge::device::builtins
