#include "program/record.hpp"

#include "base/hash.hpp"
#include "base/little_endian.hpp"

namespace clforge {
namespace {

constexpr std::size_t number_size = 8;
constexpr std::size_t checksum_size = 32;

std::uint64_t take_number(std::string_view& bytes) {
  const std::uint64_t number = from_little_endian(bytes.substr(0, number_size));
  bytes.remove_prefix(number_size);
  return number;
}

} // namespace

std::string encode_record(std::string_view magic, const Record& record) {
  std::string out(magic);
  out += to_little_endian(record.version, number_size);
  for (const std::string_view field : record.fields) {
    out += to_little_endian(field.size(), number_size);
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
