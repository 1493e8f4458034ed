#pragma once

#include "base/text.hpp"
#include "harness/drivers.hpp"

namespace clforge::test {

// A sandbox whose working folder is a new project. It is in C, which compiles ten times as fast.
class ProjectBox : public DriverSandbox {
public:
  explicit ProjectBox(const std::string& template_name = "vector-add") {
    EXPECT_THAT(clforge({"new", folder(), "--language", "c", "--template", template_name}),
                Exits(0));
  }

  std::string read(const fs::path& name) const { return read_file(folder() / name); }

  void edit(const fs::path& name, const std::string& from, const std::string& to) const {
    EXPECT_THAT(read(name), HasSubstr(from));
    write(name, replace_all(read(name), from, to));
  }

  void append(const fs::path& name, const std::string& text) const {
    write(name, read(name) + text);
  }

  // The name that the folder gives to the program.
  static constexpr const char* program = "my-caf";
};

} // namespace clforge::test
