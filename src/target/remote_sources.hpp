#pragma once

// A build on a target, whose agent cannot read the headers on this machine.

#include "protocol/messages.hpp"
#include "target/target.hpp"

namespace clforge {

// The same build as one text, which the caches on the target know again in the next run. Empty if
// the includes cannot be inlined.
std::optional<protocol::Build> with_includes_inlined(protocol::Build request);

// Whether such a build failed because it reached an include that was not inlined.
bool lacks_an_include(std::string_view log);

// The same build with the folders of its sources and its `-I` options on the target.
protocol::Build with_folders_sent(protocol::Build request, Target& target);

} // namespace clforge
