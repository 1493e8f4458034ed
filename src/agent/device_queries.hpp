#pragma once

#include "program/api.hpp"
#include "protocol/device_profile.hpp"

namespace clforge::agent {

// Asks for all that OpenCL 3.0 lets a device and its platform say.
DeviceProfile query_profile(const Api& api, cl_device_id device);

} // namespace clforge::agent
