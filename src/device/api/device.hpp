#pragma once

#include "device/api/handles.hpp"

namespace clforge::device::api {

// Refuses a `device_type` that is malformed, or that does not take in this device.
void require_device_of_type(cl_device_type type);

// The list of devices that a program is to be built for. Null means all.
void require_device_list(cl_uint num_devices, const cl_device_id* device_list);

// What the device gives as the multiple that suits a work-group's size.
std::size_t preferred_group_multiple();

// How many sub-groups a work-group of this size has.
std::size_t sub_group_count(std::size_t work_items);

} // namespace clforge::device::api
