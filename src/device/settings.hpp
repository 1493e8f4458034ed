#pragma once

// The names that the built-in device and the command agree on. docs/device.md describes the
// variables.

namespace clforge::device {

inline constexpr const char* platform_name = "clforge";
inline constexpr const char* device_name = "clforge built-in device";

// Each limit CL_DEVICE_NAME can be set by the variable of this prefix and NAME.
inline constexpr const char* variable_prefix = "CLFORGE_DEVICE_";
// A profile's text, not its path, so that whatever is keyed on the variables sees it change.
inline constexpr const char* profile_variable = "CLFORGE_DEVICE_PROFILE_JSON";
inline constexpr const char* type_variable = "CLFORGE_DEVICE_TYPE";
inline constexpr const char* explain_variable = "CLFORGE_DEVICE_EXPLAIN";
// As `Checks::parse` takes it. Without it nothing is checked.
inline constexpr const char* checks_variable = "CLFORGE_DEVICE_CHECKS";
// An existing file, to which the device adds the lines of report/journal.hpp. Without it, findings
// go to standard error.
inline constexpr const char* journal_variable = "CLFORGE_DEVICE_JOURNAL";
// The launch to save: a kernel's name, which of its launches from 1, and an existing folder.
inline constexpr const char* capture_kernel_variable = "CLFORGE_DEVICE_CAPTURE_KERNEL";
inline constexpr const char* capture_number_variable = "CLFORGE_DEVICE_CAPTURE_NUMBER";
inline constexpr const char* capture_folder_variable = "CLFORGE_DEVICE_CAPTURE_FOLDER";
// 1 in a program that gdb runs.
inline constexpr const char* debug_variable = "CLFORGE_DEVICE_DEBUG";
// As `WorkItemChoice::parse` takes it.
inline constexpr const char* work_item_variable = "CLFORGE_DEVICE_WORK_ITEM";

} // namespace clforge::device
