#pragma once

// The shell commands of remedies, as they suit one machine and user. Doctor runs none of them.

#include "doctor/probe.hpp"

namespace clforge::doctor {

// What it is called in Debian, Fedora and Arch; empty where they do not ship it.
struct Package {
  std::string_view apt, dnf, pacman;
};

inline constexpr Package loader_package = {"ocl-icd-libopencl1", "ocl-icd", "ocl-icd"};

// Gives this shell Khronos's headers and loader, without root.
inline constexpr const char* sdk_command = "clforge sdk install && eval \"$(clforge sdk env)\"";

// Empty on a system of another family.
std::string install_command(const Probe& probe, const Package& package);
// For one whose files are damaged. To install it would change nothing.
std::string reinstall_command(const Probe& probe, const Package& package);

// With `sudo` unless the user is root.
std::string as_root(const Probe& probe, const Command& command);
// With `sudo` unless the user may change `path`, or make it.
std::string as_owner_of(const Probe& probe, const fs::path& path, const Command& command);

// Makes `file`, and its folder if need be, hold this one line.
std::string write_command(const Probe& probe, const fs::path& file, const std::string& line);
// Renames an `.icd` file so that loaders pass it over.
std::string disable_command(const Probe& probe, const fs::path& file);
inline constexpr const char* disabled_suffix = ".disabled";

// An empty value unsets the variable.
std::string export_command(const std::string& name, const std::string& value);
// Takes an entry out of a variable such as PATH.
std::string drop_command(const Probe& probe, const std::string& name, const fs::path& entry);

} // namespace clforge::doctor
