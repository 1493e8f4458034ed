#include "program/cache_key.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "program/build_flags.hpp"

#include <dlfcn.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace clforge {
namespace {

// Whole families, because each release of a driver adds to its own.
constexpr std::array driver_variables = {
    "POCL_",                                                   // PoCL
    "OCLGRIND_",                                               // Oclgrind
    "AMD_",           "GPU_",    "HSA_",   "ROCM_",    "ROC_", // AMD
    "CUDA_",          "__NV",    "NV_OCL",                     // NVIDIA
    "CL_CONFIG",      "IGC_",    "NEO",    "Override",         // Intel
    "Inject",         "OCL_",                                  // Intel, and Beignet
    "RUSTICL_",       "CLOVER_", "CLC_",   "MESA_",    "LP_",  // Mesa
    "GALLIVM_",       "CLVK_",   "MALI_",  "CL_",              // Mesa, clvk, Arm and others
    "OPENCL_LAYERS",  "CLI_", // Layers, which may rewrite a program
    "CLFORGE_DEVICE_"};

// Those among them that say only where a driver or its cache is, or what it prints.
constexpr std::array harmless_variables = {
    "OCL_ICD_", "POCL_CACHE_DIR=", "POCL_DEBUG=", "CUDA_CACHE_", "CUDA_VISIBLE_DEVICES="};

template <class Prefixes>
bool starts_with_any(std::string_view text, const Prefixes& prefixes) {
  return std::any_of(prefixes.begin(), prefixes.end(),
                     [&](const char* prefix) { return text.starts_with(prefix); });
}

std::vector<std::string_view> settings_of_drivers() {
  std::vector<std::string_view> settings;
  for (char** entry = environ; entry && *entry; ++entry)
    if (starts_with_any(*entry, driver_variables) && !starts_with_any(*entry, harmless_variables))
      settings.emplace_back(*entry);
  std::sort(settings.begin(), settings.end());
  return settings;
}

// Someone who works on a driver rebuilds it without changing its version. Under cl_khr_icd each
// object starts with the address of a table of the driver's functions, which leads to its file.
std::string driver_file_stamp(const Api& api, cl_platform_id platform) {
  if (!contains(query_text(api.clGetPlatformInfo, platform, CL_PLATFORM_EXTENSIONS), "cl_khr_icd"))
    return "";
  constexpr std::size_t get_platform_info_slot = 1;
  const void* function = (*reinterpret_cast<void* const* const*>(platform))[get_platform_info_slot];
  Dl_info library = {};
  struct stat status = {};
  if (!::dladdr(function, &library) || ::stat(library.dli_fname, &status) != 0)
    return "";
  return std::to_string(status.st_size) + " " + std::to_string(status.st_mtim.tv_sec) + " " +
         std::to_string(status.st_mtim.tv_nsec);
}

} // namespace

std::optional<std::string> cache_key(const Api& api, cl_device_id device, std::string_view content,
                                     std::string_view options) {
  if (names_unseen_files(options))
    return std::nullopt;
  KeyBuilder key;
  key.add(content).add(options);
  for (const std::string_view setting : settings_of_drivers()) {
    if (names_unseen_files(setting.substr(setting.find('=') + 1)))
      return std::nullopt;
    key.add(setting);
  }
  for (const cl_device_info query : {CL_DEVICE_NAME, CL_DEVICE_VENDOR, CL_DEVICE_VERSION,
                                     CL_DRIVER_VERSION, CL_DEVICE_EXTENSIONS})
    key.add(query_text(api.clGetDeviceInfo, device, query));
  cl_platform_id platform = platform_of(api, device);
  for (const cl_platform_info query : {CL_PLATFORM_NAME, CL_PLATFORM_VERSION})
    key.add(query_text(api.clGetPlatformInfo, platform, query));
  return key.add(driver_file_stamp(api, platform)).add(std::to_string(sizeof(void*))).key();
}

} // namespace clforge
