#pragma once

#include "sdk/fetcher.hpp"
#include "sdk/plan.hpp"

namespace clforge::sdk {

// Makes the builds of a plan that the store lacks, side by side, with at most `jobs` jobs in all,
// and returns their number. After a failure no other component starts; those under way finish, so
// that their work is kept, and then the failure is thrown.
std::size_t build_missing(const Store& store, const Fetcher& fetcher, const Plan& plan,
                          unsigned jobs);

} // namespace clforge::sdk
