#pragma once

// From source to kernels that can run. It knows nothing of the API's objects, and shows nothing of
// LLVM. All of it is thread-safe.

#include "device/jit/kernel.hpp"
#include "protocol/device_profile.hpp"

#include <map>
#include <memory>

namespace clforge::device::jit {

// The result of a compilation or a link. It does not change once it is made.
class Program {
public:
  enum class Type { object, library, executable };

  virtual ~Program() = default;

  virtual Type type() const = 0;
  // For CL_PROGRAM_BINARIES. It costs no code generation.
  virtual const std::string& binary() const = 0;
  // Empty unless it is an executable. They live as long as the program.
  virtual std::span<const Kernel* const> kernels() const = 0;
  // For CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE.
  virtual std::size_t variable_bytes() const = 0;
};

struct Outcome {
  std::shared_ptr<const Program> program; // Null if it failed.
  std::string log;
  bool has_invalid_options = false;
};

// clCompileProgram. `headers` are by the names that include them.
Outcome compile(const std::string& source, const std::string& options,
                const std::map<std::string, std::string>& headers, const DeviceProfile& device);

// clLinkProgram, of objects and libraries. `-create-library` makes a library.
Outcome link(const std::vector<std::shared_ptr<const Program>>& inputs, const std::string& options,
             const DeviceProfile& device);

// clBuildProgram of source.
Outcome build(const std::string& source, const std::string& options, const DeviceProfile& device);

// What `Program::binary` gave. Null if it is damaged or from another release, or if it was built
// without checks and this run has them.
std::shared_ptr<const Program> load(std::string_view binary);

} // namespace clforge::device::jit
