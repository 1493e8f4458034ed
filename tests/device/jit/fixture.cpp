#include "fixture.hpp"

#include "device/builtins/library.hpp"

#include <cstdlib>

namespace clforge::test {

const DeviceProfile& jit_device() {
  using Names = std::vector<std::string>;
  static const DeviceProfile profile = [] {
    Names extensions = device::builtins::extensions();
    extensions.emplace_back("cl_ext_cxx_for_opencl");
    Names features = device::builtins::features();
    features.emplace_back("__opencl_c_program_scope_global_variables");
    return DeviceProfile{{{"CL_DEVICE_VERSION", std::string("OpenCL 3.0")},
                          {"CL_DEVICE_OPENCL_C_VERSION", std::string("OpenCL C 1.2")},
                          {"CL_DEVICE_OPENCL_C_ALL_VERSIONS", Names{"1.0", "1.1", "1.2", "3.0"}},
                          {"CL_DEVICE_EXTENSIONS", extensions},
                          {"CL_DEVICE_OPENCL_C_FEATURES", features},
                          {"CL_DEVICE_IMAGE_SUPPORT", true},
                          {"CL_DEVICE_LOCAL_MEM_SIZE", std::uint64_t{32768}}}};
  }();
  return profile;
}

JitTest::JitTest() {
  ::setenv("XDG_CACHE_HOME", folder_.path().c_str(), 1);
  use_tier("");
}

void JitTest::use_tier(const char* tier) {
  ::setenv("CLFORGE_DEVICE_TIER", tier, 1);
}

std::shared_ptr<const jit::Program> JitTest::build(const std::string& source,
                                                   const std::string& options) {
  const jit::Outcome outcome = jit::build(source, options, jit_device());
  if (!outcome.program)
    throw Error(outcome.log);
  return outcome.program;
}

std::vector<int> JitTest::run(const jit::Kernel& kernel, const device::Range& range,
                              std::vector<int> buffer, std::vector<device::Argument> more) {
  more.insert(more.begin(), device::BufferArgument{reinterpret_cast<std::byte*>(buffer.data()),
                                                   buffer.size() * sizeof(int)});
  kernel.run(range, more);
  return buffer;
}

} // namespace clforge::test
