#pragma once

// The built-in device as the command sees it: one more driver, which no loader finds by itself.

#include "target/registry.hpp"
#include "target/selector.hpp"

namespace clforge {

Registration builtin_registration();

// With these a program and its children see the built-in device alone, whether they load the
// system's loader, bring their own, or the machine has none.
Variables builtin_only_variables();

// Unless the user says otherwise, a program that asks for a GPU gets the device too, and each
// refused call is explained.
Variables builtin_defaults();

// The first sign of a GPU under `root`: a device node, or a graphics card on the PCI bus.
std::optional<fs::path> find_gpu(const fs::path& root = "/");

} // namespace clforge
