#pragma once

// Event callbacks run in order on one thread, which starts with the first of them. A command has
// usually ended by the time its callback is set, and calling that on the spot would deadlock the
// many programs that hold a lock which their callback takes.

#include <functional>

namespace clforge::device::core {

void post_callback(std::function<void()> callback);

// Waits for the callbacks posted so far, because programs expect them to have run when clFinish
// returns. It gives up after a moment, since one may need a lock that the caller holds.
void await_callbacks();

} // namespace clforge::device::core
