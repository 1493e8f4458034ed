#pragma once

#include "target/environment.hpp"

namespace clforge {

// A driver that a loader is told to load.
struct Registration {
  std::string name; // The `.icd` file's name, or else the library's.
  fs::path file;    // The `.icd` file; empty if the library was named directly.
  std::string named_library;
  bool is_builtin = false;
  std::shared_ptr<Target> target; // Where `file` is; null for this machine.

  // The library that it names. Throws if the file cannot be read or names none.
  std::string library() const;
};

// Where loaders look for `.icd` files when no variable tells them.
fs::path system_vendors_folder(const Environment& environment);

// The environment's own drivers, or else those that loaders find where it runs: the `.icd` files
// of OCL_ICD_VENDORS, OPENCL_VENDOR_PATH or /etc/OpenCL/vendors, and OCL_ICD_FILENAMES.
std::vector<Registration> registered_drivers(const Environment& environment);

} // namespace clforge
