#include "program/record.hpp"

#include "base/hash.hpp"

namespace clforge {
namespace {

constexpr std::size_t number_size = 8;
constexpr std::size_t checksum_size = 32;

void append_number(std::string& out, std::uint64_t number) {
  for (std::size_t i = 0; i < number_size; ++i)
    out += static_cast<char>(number >> (8 * i));
}

std::uint64_t take_number(std::string_view& bytes) {
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < number_size; ++i)
    number |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
  bytes.remove_prefix(number_size);
  return number;
}

} // namespace

std::string encode_record(std::string_view magic, const Record& record) {
  std::string out(magic);
  append_number(out, record.version);
  for (const std::string_view field : record.fields) {
    append_number(out, field.size());
    out += field;
  }
  out += hash_of(out);
  return out;
}

std::optional<Record> decode_record(std::string_view magic, std::string_view bytes) {
  if (!bytes.starts_with(magic) || bytes.size() < magic.size() + number_size + checksum_size)
    return std::nullopt;
  std::string_view rest = bytes.substr(0, bytes.size() - checksum_size);
  if (!bytes.ends_with(hash_of(rest)))
    return std::nullopt;
  rest.remove_prefix(magic.size());
  Record record = {take_number(rest)};
  while (rest.size() >= number_size) {
    const std::uint64_t size = take_number(rest);
    if (size > rest.size())
      return std::nullopt;
    record.fields.push_back(rest.substr(0, size));
    rest.remove_prefix(size);
  }
  return rest.empty() ? std::optional(std::move(record)) : std::nullopt;
}

} // namespace clforge
