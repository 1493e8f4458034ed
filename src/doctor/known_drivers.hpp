#pragma once

// The drivers that doctor can recognise by their libraries, and so find without an `.icd` file.

#include "doctor/probe.hpp"

namespace clforge::doctor {

// As on the PCI bus and in CL_DEVICE_VENDOR_ID.
enum class Vendor : std::uint64_t { other = 0, amd = 0x1002, nvidia = 0x10de, intel = 0x8086 };

inline constexpr const char* nvidia_library = "libnvidia-opencl.so.1";
inline constexpr const char* pocl_library = "libpocl.so.2";
inline constexpr const char* rusticl_library = "libRusticlOpenCL.so.1";

// Whether two names or paths of libraries differ only in folder and version.
bool is_same_family(const fs::path& a, const fs::path& b);

// Whether a driver of that library could offer a GPU of this vendor.
bool may_serve(const fs::path& library, Vendor vendor);

// What the `.icd` file of that library is usually called; for an unknown one, its own name.
std::string usual_icd_name(const fs::path& library);

// One library of each family that the machine has, in the linker's folders or in its vendor's own.
std::vector<File> find_installed_drivers(const Probe& probe);

} // namespace clforge::doctor
