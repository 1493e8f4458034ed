#pragma once

#include "support/run.hpp"

#include <set>

namespace clforge::sdk {

// The programs that builds need, each with the components that need it. A key is "ruby" or
// "cmake>=3.20".
using ToolNeeds = std::map<std::string, std::set<std::string>>;

// "cmake" for "cmake>=3.20".
std::string tool_name(std::string_view need);

// Throws one error that names every tool that is missing or too old, and how to get it. Tools are
// looked for on `search_path`.
void check_tools(const ToolNeeds& needs, const std::string& search_path);

// The output of a short command, which may ask for a password. If it fails, this throws `failure`
// with what the command said.
std::string output_of(const Command& command, const std::string& failure, const char* hint = "");

inline constexpr const char* network_hint =
    "check the address and your access to it; on a closed network, use `--mirror` or `--source`";

} // namespace clforge::sdk
