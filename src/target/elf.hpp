#pragma once

#include "base/files.hpp"

#include <optional>
#include <vector>

namespace clforge {

// What two ELF files must share to be loaded into one process.
struct Abi {
  // How much of a file `of` needs.
  static constexpr std::size_t header_size = 20;

  // Empty if these are not the first bytes of an ELF file.
  static std::optional<Abi> of(std::string_view start);

  bool operator==(const Abi&) const = default;

  unsigned bits = 0;
  unsigned machine = 0; // EM_*.
  bool is_big_endian = false;
};

// A program or a shared library, as the dynamic linker sees it.
struct ElfFile {
  // Empty if it is no ELF file. Throws if it is a damaged one.
  static std::optional<ElfFile> read(const fs::path& file);

  Abi abi;
  std::string soname;
  std::vector<std::string> needed;
  std::vector<fs::path> run_paths; // With `$ORIGIN` replaced.
};

// The name by which a program that was linked with this library asks for it.
std::string linked_name(const fs::path& library);

} // namespace clforge
