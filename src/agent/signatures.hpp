#pragma once

#include "agent/library.hpp"
#include "protocol/messages.hpp"

namespace clforge::agent {

// Each kernel of a built program, with as much about its parameters as the driver tells.
std::vector<protocol::Signature> signatures_of(const Library& api, cl_program program,
                                               cl_device_id device);

} // namespace clforge::agent
