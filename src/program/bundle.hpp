#pragma once

#include "program/api.hpp"

namespace clforge {

// One program in every form that was made of it. docs/library.md describes the file.
struct Bundle {
  struct Binary {
    DeviceIdentity built_for; // An empty member matches any device.
    std::string bytes;

    bool operator==(const Binary&) const = default;
  };

  std::vector<std::string> options; // What all forms were built with: words, without `-I`.
  std::vector<Binary> binaries;
  std::string spirv;  // Empty if absent.
  std::string source; // With includes inlined; empty if absent.

  bool operator==(const Bundle&) const = default;
};

bool is_bundle(std::string_view bytes);
bool is_spirv(std::string_view bytes);

std::string encode_bundle(const Bundle& bundle);
// Throws if it is damaged or of a later format; `name` is for that message.
Bundle decode_bundle(std::string_view bytes, std::string_view name);

} // namespace clforge
