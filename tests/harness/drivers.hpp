#pragma once

#include "harness/sandbox.hpp"

namespace clforge::test {

// The libraries of real drivers. Each throws if its package is missing.
std::string pocl_library();
std::string oclgrind_library();

// A sandbox whose loader sees the drivers registered in it and no others. At first that is PoCL.
class DriverSandbox : public Sandbox {
public:
  DriverSandbox();

  // Writes NAME.icd.
  void register_driver(const std::string& name, const std::string& library) const;
  void unregister_driver(const std::string& name) const;
  // Puts PoCL with a fault of tests/drivers/faulty_driver.cpp in the place of PoCL.
  void inject_fault(const std::string& fault);

  // Gives this process the sandbox's variables, for tests that call OpenCL themselves.
  void enter() const;
};

// What `clforge test --json` said.
struct TestRun : RunResult {
  struct Entry {
    std::string name, file, environment, device, status, message, output;
  };
  std::vector<Entry> results;

  std::vector<std::string> statuses() const;
  // The result whose name ends with this. Throws unless there is exactly one.
  const Entry& operator[](std::string_view name) const;
};

TestRun run_tests(const Sandbox& box, std::vector<std::string> arguments = {});

} // namespace clforge::test
