#pragma once

#include "program/driver_build.hpp"
#include "program/store_budget.hpp"

#include <functional>

namespace clforge {

// The cached program for `content` and `options` if each device has one and the driver takes them,
// and otherwise the result of `build`. That is stored if it was built before, and `budget` is null
// or allows it.
BuiltProgram build_through_cache(const DriverBuild& driver, std::string_view content,
                                 const std::string& options, StoreBudget* budget,
                                 const std::function<BuiltProgram()>& build);

} // namespace clforge
