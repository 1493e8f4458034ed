#pragma once

#include "testing/test_group.hpp"

namespace clforge::runner {

// The same build from a bundle that holds no source. The bundle is the one in the bench's
// `precompiled` folder; if that has none for the program and the device, it is made first, by the
// environment's offline compiler or else by `agent`. Throws `RequestFailed` if that is refused.
protocol::Build precompiled_build(const protocol::Build& request, const Bench& bench, Agent& agent,
                                  Seconds limit);

} // namespace clforge::runner
