#pragma once

#include "protocol/file_facts.hpp"

namespace clforge::agent {

// The files that exist among `patterns`, in their order and then by name. Each part of a pattern
// may hold one `*`; no other character is special.
std::vector<protocol::FileFacts> look(const std::vector<std::string>& patterns, std::size_t size);

} // namespace clforge::agent
