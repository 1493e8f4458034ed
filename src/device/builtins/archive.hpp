#pragma once

// The file that pack.cpp writes at build time and shards.cpp embeds. It is read in place, and only
// by the build that made it, so it has the host's byte order and no version.
//
// It holds the number of entries, the entries sorted by symbol, and then what they point to.

#include <cstdint>

namespace clforge::device::builtins::archive {

using Count = std::uint32_t;

struct Extent {
  std::uint32_t offset; // From the start of the file.
  std::uint32_t size;
};

struct Entry {
  Extent symbol;
  Extent shard; // A bitcode module that defines it, and declares what it needs of other shards.
};

} // namespace clforge::device::builtins::archive
