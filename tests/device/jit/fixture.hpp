#pragma once

#include "device/jit/program.hpp"
#include "harness/sandbox.hpp"

namespace clforge::test {

namespace jit = device::jit;

const DeviceProfile& jit_device();

// Builds programs with a cache of its own, in the tier that `use_tier` last named.
class JitTest : public testing::Test {
protected:
  JitTest();

  // "quick", "optimised", or "" to let the device choose.
  static void use_tier(const char* tier);

  // Throws the log if the build fails.
  static std::shared_ptr<const jit::Program> build(const std::string& source,
                                                   const std::string& options = "");

  static device::Range line(std::size_t global_size, std::size_t local_size) {
    return {1, {global_size, 1, 1}, {local_size, 1, 1}};
  }

  // Runs a kernel whose first parameter is `global int*`, and returns what that buffer then holds.
  static std::vector<int> run(const jit::Kernel& kernel, const device::Range& range,
                              std::vector<int> buffer, std::vector<device::Argument> more = {});
  static std::vector<int> run(const std::string& source, const device::Range& range,
                              std::vector<int> buffer, const std::string& options = "") {
    return run(*build(source, options)->kernels()[0], range, std::move(buffer));
  }

  fs::path cache() const { return folder_.path() / "clforge/kernels"; }

private:
  TempFolder folder_;
};

} // namespace clforge::test
