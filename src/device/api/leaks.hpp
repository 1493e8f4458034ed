#pragma once

// Finds the objects that the application still holds when it exits. Without the check `leaks` these
// do nothing.

namespace clforge::device::api {

// The current call gives the application a reference to an object of which it had none.
void note_held(const void* handle, const char* noun);

// It has released its last.
void note_released(const void* handle);

} // namespace clforge::device::api
