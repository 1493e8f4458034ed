#include "target/elf.hpp"

#include "base/text.hpp"
#include "protocol/file_steps.hpp"

#include <clforge/error.hpp>

#include <elf.h>

#include <algorithm>
#include <cstddef>

namespace clforge {
namespace {

constexpr std::size_t max_table_size = 65536;

std::uint64_t number_of(std::string_view bytes, bool is_big_endian) {
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i)
    number =
        number << 8 | static_cast<unsigned char>(bytes[is_big_endian ? i : bytes.size() - 1 - i]);
  return number;
}

// Reads by the program headers, as the dynamic linker does, since sections may have been stripped.
template <class Header, class Segment, class Dynamic>
class Reader {
public:
  Reader(const fs::path& file, Abi abi) : file_(file), abi_(abi) {}

  ElfFile read() const {
    const Header header = table<Header>(0, 1).front();
    const auto segments = table<Segment>(value(header.e_phoff), value(header.e_phnum));
    std::vector<Dynamic> entries;
    for (const Segment& segment : segments)
      if (value(segment.p_type) == PT_DYNAMIC)
        entries =
            table<Dynamic>(value(segment.p_offset), value(segment.p_filesz) / sizeof(Dynamic));
    const auto has_tag = [&](std::uint64_t tag) {
      return [=, this](const Dynamic& entry) { return value(entry.d_tag) == tag; };
    };
    entries.erase(std::find_if(entries.begin(), entries.end(), has_tag(DT_NULL)), entries.end());

    ElfFile result = {abi_};
    const auto strings = std::find_if(entries.begin(), entries.end(), has_tag(DT_STRTAB));
    if (strings == entries.end())
      return result;
    const std::uint64_t start = offset_of(value(strings->d_un.d_val), segments);
    for (const Dynamic& entry : entries) {
      const auto text = [&] { return text_at(start + value(entry.d_un.d_val)); };
      if (has_tag(DT_NEEDED)(entry))
        result.needed.push_back(text());
      else if (has_tag(DT_SONAME)(entry))
        result.soname = text();
      else if (has_tag(DT_RUNPATH)(entry) || has_tag(DT_RPATH)(entry))
        add_run_paths(text(), result.run_paths);
    }
    return result;
  }

private:
  Error damaged() const {
    return Error("cannot read " + in_quotes(file_.native()))
        .because("it is an ELF file that is cut short or damaged");
  }

  template <class Number>
  std::uint64_t value(const Number& stored) const {
    return number_of({reinterpret_cast<const char*>(&stored), sizeof stored}, abi_.is_big_endian);
  }

  template <class Entry>
  std::vector<Entry> table(std::uint64_t offset, std::uint64_t count) const {
    if (count > max_table_size)
      throw damaged();
    std::vector<Entry> entries(count);
    const std::size_t size = count * sizeof(Entry);
    if (protocol::read_piece(file_, offset, size)
            .copy(reinterpret_cast<char*>(entries.data()), size) != size)
      throw damaged();
    return entries;
  }

  std::uint64_t offset_of(std::uint64_t address, const std::vector<Segment>& segments) const {
    for (const Segment& segment : segments)
      if (value(segment.p_type) == PT_LOAD &&
          address - value(segment.p_vaddr) < value(segment.p_filesz))
        return address - value(segment.p_vaddr) + value(segment.p_offset);
    throw damaged();
  }

  std::string text_at(std::uint64_t offset) const {
    const std::string bytes = protocol::read_piece(file_, offset, max_table_size);
    if (!contains(bytes, {"\0", 1}))
      throw damaged();
    return bytes.substr(0, bytes.find('\0'));
  }

  void add_run_paths(const std::string& list, std::vector<fs::path>& paths) const {
    const std::string origin = fs::canonical(file_).parent_path();
    for (const std::string_view folder : split(list, ':'))
      if (!folder.empty())
        paths.emplace_back(
            replace_all(replace_all(folder, "${ORIGIN}", origin), "$ORIGIN", origin));
  }

  const fs::path& file_;
  Abi abi_;
};

} // namespace

std::optional<Abi> Abi::of(std::string_view start) {
  if (start.size() < header_size || !start.starts_with(ELFMAG))
    return std::nullopt;
  const bool is_big_endian = start[EI_DATA] == ELFDATA2MSB;
  return Abi{start[EI_CLASS] == ELFCLASS64 ? 64U : 32U,
             static_cast<unsigned>(
                 number_of(start.substr(offsetof(Elf32_Ehdr, e_machine), 2), is_big_endian)),
             is_big_endian};
}

std::optional<ElfFile> ElfFile::read(const fs::path& file) {
  const auto abi = Abi::of(read_file_start(file, Abi::header_size));
  if (!abi)
    return std::nullopt;
  return abi->bits == 64 ? Reader<Elf64_Ehdr, Elf64_Phdr, Elf64_Dyn>(file, *abi).read()
                         : Reader<Elf32_Ehdr, Elf32_Phdr, Elf32_Dyn>(file, *abi).read();
}

std::string linked_name(const fs::path& library) {
  const auto elf = ElfFile::read(library);
  return fs::path(elf && !elf->soname.empty() ? elf->soname : library.native()).filename();
}

} // namespace clforge
