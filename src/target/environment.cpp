#include "target/environment.hpp"

#include "base/text.hpp"

namespace clforge {
namespace {

std::vector<std::string> words_of(const char* variable, std::vector<std::string> otherwise = {}) {
  auto result = words(environment_variable(variable));
  return result.empty() ? std::move(otherwise) : std::move(result);
}

} // namespace

Toolchain Toolchain::of_host() {
  return {.c_compiler = words_of("CC", {"cc"}),
          .cxx_compiler = words_of("CXX", {"c++"}),
          .c_flags = words_of("CFLAGS"),
          .cxx_flags = words_of("CXXFLAGS"),
          .link_flags = words_of("LDFLAGS")};
}

} // namespace clforge
