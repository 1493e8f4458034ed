#pragma once

#include "testing/format/kernel_test.hpp"

#include <cstring>

namespace clforge::test {

// The launch of a `[test]` section with these lines, which start at line 3.
inline runner::Launch launch_of(const std::string& lines, const fs::path& folder = ".") {
  return parse_launch(
      runner::parse_test_file(folder / "t.program_test", "[config]\n[test]\n" + lines), 0);
}

template <class T>
std::vector<T> content_of(const runner::Values& values) {
  std::string bytes;
  values.read(0, values.size(), bytes);
  std::vector<T> content(bytes.size() / sizeof(T));
  std::memcpy(content.data(), bytes.data(), bytes.size());
  return content;
}

} // namespace clforge::test
