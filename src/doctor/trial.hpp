#pragma once

// Loading an OpenCL library in an agent, and running a kernel on its devices.

#include "doctor/probe.hpp"

namespace clforge::doctor {

struct Fault {
  enum class Kind { refusal, crash, hang, wrong_result };

  Kind kind = Kind::refusal;
  std::string text; // With the last that the driver printed.
};

struct TriedDevice {
  DeviceProfile profile;
  unsigned platform = 0;
  bool has_built = false;
  std::optional<Fault> fault;
};

struct Trial {
  std::optional<Fault> fault; // In loading.
  fs::path library_file;
  std::vector<TriedDevice> devices;
  std::string output; // What the driver printed as it loaded.

  // Whether it crashed or hung as it loaded.
  bool is_fatal() const { return fault && fault->kind != Fault::Kind::refusal; }
  bool has_gpu() const;
  std::vector<std::string> names() const;
};

struct Setup {
  std::string library;
  // The only drivers that the loader is to see. Without this it sees what any program would.
  std::optional<std::vector<std::string>> drivers;
  Variables variables;
  std::string suspect; // The driver to ask why, if there is no platform.
};

// Neither throws for what a driver does. A device without a compiler is given no kernel.
Trial try_loading(const Probe& probe, const Setup& setup);
Trial try_kernels(const Probe& probe, const Setup& setup);

} // namespace clforge::doctor
