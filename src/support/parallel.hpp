#pragma once

#include <cstddef>
#include <functional>

namespace clforge {

// How many processors this process may use.
unsigned available_cores();

// Calls `work(index, worker)` for each index below `count`, in order of starting, on at most `jobs`
// threads; `worker` is below `jobs` and names the thread. After the first exception nothing more
// starts, and it is rethrown here.
void parallel_for(std::size_t count, unsigned jobs,
                  const std::function<void(std::size_t index, unsigned worker)>& work);

} // namespace clforge
