#include "doctor/known_drivers.hpp"

#include <algorithm>

namespace clforge::doctor {
namespace {

struct KnownDriver {
  const char* icd_name;
  const char* library;
  std::vector<Vendor> gpus;
};

const std::vector<KnownDriver> known_drivers = {
    {"nvidia.icd", nvidia_library, {Vendor::nvidia}},
    {"amdocl64.icd", "libamdocl64.so*", {Vendor::amd}},
    {"intel.icd", "libigdrcl.so", {Vendor::intel}},
    {"intel64.icd", "libintelocl.so", {}},
    {"pocl.icd", pocl_library, {}},
    {"mesa.icd", "libMesaOpenCL.so.1", {Vendor::amd}},
    {"rusticl.icd", rusticl_library, {Vendor::amd, Vendor::intel, Vendor::other}}};

const Paths vendors_own_folders = {"/usr/lib/*/intel-opencl",
                                   "/usr/lib*/intel-opencl",
                                   "/usr/local/lib*/intel-opencl",
                                   "/opt/intel/oneapi/compiler/latest/lib",
                                   "/opt/rocm*/lib",
                                   "/opt/rocm*/opencl/lib",
                                   "/opt/amdgpu-pro/lib/*",
                                   "/usr/lib/*/nvidia/current",
                                   "/usr/local/nvidia/lib*",
                                   "/.singularity.d/libs",
                                   "/run/opengl-driver/lib"};

std::string family_of(const fs::path& library) {
  const std::string name = library.filename();
  return name.substr(0, name.find(".so"));
}

} // namespace

bool is_same_family(const fs::path& a, const fs::path& b) {
  return family_of(a) == family_of(b);
}

bool may_serve(const fs::path& library, Vendor vendor) {
  return std::any_of(known_drivers.begin(), known_drivers.end(), [&](const KnownDriver& known) {
    return is_same_family(known.library, library) &&
           std::find(known.gpus.begin(), known.gpus.end(), vendor) != known.gpus.end();
  });
}

std::string usual_icd_name(const fs::path& library) {
  for (const KnownDriver& known : known_drivers)
    if (is_same_family(known.library, library))
      return known.icd_name;
  return family_of(library) + ".icd";
}

std::vector<File> find_installed_drivers(const Probe& probe) {
  Paths names;
  for (const KnownDriver& known : known_drivers)
    names.emplace_back(known.library);
  const std::vector<File> libraries = probe.find_libraries(names, vendors_own_folders);

  std::vector<File> installed;
  for (const KnownDriver& known : known_drivers)
    for (const File& library : libraries)
      if (is_same_family(known.library, library.path) && probe.is_loadable(library)) {
        installed.push_back(library);
        break;
      }
  return installed;
}

} // namespace clforge::doctor
