#include "base/pattern.hpp"

#include <fnmatch.h>

#include <string>

namespace clforge {

// Names often hold brackets, so `*` alone is special.
bool matches_pattern(std::string_view text, std::string_view pattern) {
  std::string escaped;
  for (const char c : pattern) {
    if (c == '[' || c == '?' || c == '\\')
      escaped += '\\';
    escaped += c;
  }
  return ::fnmatch(escaped.c_str(), std::string(text).c_str(), 0) == 0;
}

} // namespace clforge
