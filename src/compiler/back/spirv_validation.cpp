#include "compiler/back/spirv.hpp"

#include "base/text.hpp"

#include <spirv-tools/libspirv.h>

#include <cstdint>
#include <cstring>
#include <memory>

namespace clforge::compiler {
namespace {

std::string fault_in(const std::vector<std::uint32_t>& words, spv_target_env environment) {
  const std::unique_ptr<spv_context_t, void (*)(spv_context)> context(spvContextCreate(environment),
                                                                      spvContextDestroy);
  spv_diagnostic diagnostic = nullptr;
  if (spvValidateBinary(context.get(), words.data(), words.size(), &diagnostic) == SPV_SUCCESS)
    return "";
  std::string fault(diagnostic ? trim(diagnostic->error) : "it is not valid");
  spvDiagnosticDestroy(diagnostic);
  return fault;
}

} // namespace

std::string spirv_fault(std::string_view module) {
  std::vector<std::uint32_t> words(module.size() / 4);
  std::memcpy(words.data(), module.data(), words.size() * 4);
  std::string fault = fault_in(words, SPV_ENV_OPENCL_2_2);
  // The validator's OpenCL environments know nothing of the extensions that allow these.
  for (const char* capability : {"Float16", "Int64Atomics"})
    if (fault.starts_with(std::string("Capability ") + capability + " is not allowed"))
      return fault_in(words, SPV_ENV_UNIVERSAL_1_2);
  return fault;
}

} // namespace clforge::compiler
