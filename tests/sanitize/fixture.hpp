#pragma once

#include "base/text.hpp"
#include "harness/drivers.hpp"

namespace clforge::test {

inline constexpr const char* good_kernel = "kernel void k(global int* out, int round) {\n"
                                           "  int i = get_global_id(0);\n"
                                           "  out[i] += round * 10 + i;\n"
                                           "}\n";

// Work-item 7 writes past the end, on line 3.
inline constexpr const char* bad_kernel = "kernel void k(global int* out, int round) {\n"
                                          "  int i = get_global_id(0);\n"
                                          "  out[i + 1] = round;\n"
                                          "}\n";

// Runs tests/sanitize/application.c under clforge, with `good.cl` and `bad.cl` at hand.
class Application : public testing::Test, protected DriverSandbox {
protected:
  using Words = std::vector<std::string>;

  Application() {
    write("good.cl", good_kernel);
    write("bad.cl", bad_kernel);
  }

  // `clforge sanitize OPTIONS -- application STEPS`.
  RunResult sanitize(const Words& steps, Words options = {}) const {
    options.insert(options.begin(), "sanitize");
    options.insert(options.end(), {"--", application});
    options.insert(options.end(), steps.begin(), steps.end());
    return clforge(options);
  }

  // What jq makes of a file.
  std::string query(const std::string& filter, const std::string& file) const {
    return std::string(trim(run({"jq", "-rc", filter, file}).output));
  }

  // "application.c:N", of the line with this comment.
  static std::string host_line(const std::string& comment) {
    const std::string text = read_file(source_folder() / "tests/sanitize/application.c");
    const std::string before = text.substr(0, text.find("/* " + comment + " */"));
    return "application.c:" + std::to_string(split(before, '\n').size());
  }

  const std::string application = build_folder() / "test-bin/sanitize_application";
  const std::string command_path = build_folder() / "bin/clforge";
};

} // namespace clforge::test
