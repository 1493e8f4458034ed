#pragma once

// Causes in the loader: there is none, or another one stands before the system's.

#include "doctor/report.hpp"
#include "doctor/trial.hpp"

namespace clforge::doctor {

inline constexpr const char* loader_name = "libOpenCL.so.1";
inline constexpr const char* usual_vendors_folder = "/etc/OpenCL/vendors";

// Loaders differ in where they look for drivers. Each one's file says which variables it knows and
// which folder it was built with.
struct Loader {
  fs::path file;
  bool is_ocl_icd = false;
  bool reads_vendors = false;     // OCL_ICD_VENDORS.
  bool reads_vendor_path = false; // OPENCL_VENDOR_PATH.
  bool reads_filenames = false;   // OCL_ICD_FILENAMES.
  bool needs_slash = false;       // It puts none between that folder and a file, as CUDA's does.
  fs::path folder;                // Empty if it is a driver and no loader.

  static Loader of(const fs::path& file, std::string_view bytes);
  // The one that most systems have, to judge `.icd` files by when there is none.
  static Loader usual();
  bool exists() const { return !file.empty(); }
  // Whether it can be made to load one driver alone.
  bool can_isolate() const { return exists() && reads_vendors && !folder.empty(); }
};

// The library that a name or a path leads to. If it does not load, this says why.
std::optional<Loader> examine_loader(const Probe& probe, const std::string& name, Report& report);

// If it is not the system's loader, compares what the two show.
Report examine_shadowing(const Probe& probe, const Loader& loader);

// For a machine with only `libOpenCL.so.1`.
Problem no_link_library(const Probe& probe, const Loader& loader, Severity severity);

} // namespace clforge::doctor
