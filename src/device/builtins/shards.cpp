#include "device/builtins/shards.hpp"

#include "device/builtins/archive.hpp"

#include <algorithm>
#include <span>

// The assembler reads the file: as a C++ array it would take a minute to compile.
asm(".pushsection .rodata\n"
    ".balign 8\n"
    "clforge_builtin_archive: .incbin \"" CLFORGE_BUILTIN_ARCHIVE "\"\n"
    ".popsection");
extern "C" __attribute__((visibility("hidden"))) const char clforge_builtin_archive[];

namespace clforge::device::builtins {
namespace {

std::string_view bytes(archive::Extent extent) {
  return {clforge_builtin_archive + extent.offset, extent.size};
}

} // namespace

std::string_view shard_of(std::string_view symbol) {
  const auto* count = reinterpret_cast<const archive::Count*>(clforge_builtin_archive);
  const std::span entries(reinterpret_cast<const archive::Entry*>(count + 1), *count);
  const auto found =
      std::partition_point(entries.begin(), entries.end(), [&](const archive::Entry& entry) {
        return bytes(entry.symbol) < symbol;
      });
  return found != entries.end() && bytes(found->symbol) == symbol ? bytes(found->shard) : "";
}

} // namespace clforge::device::builtins
