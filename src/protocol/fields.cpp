#include "protocol/fields.hpp"

#include "program/record.hpp"
#include "protocol/channel.hpp"

#include <charconv>

namespace clforge::protocol {
namespace {

constexpr std::string_view record_kind = "CLFIELDS";

} // namespace

std::string pack(const Fields& fields) {
  return encode_record(record_kind, {version, {fields.begin(), fields.end()}});
}

Fields unpack(std::string_view bytes, std::size_t at_least) {
  const auto record = decode_record(record_kind, bytes);
  if (!record || record->fields.size() < at_least)
    throw damaged_frame("its content is cut short or changed");
  return {record->fields.begin(), record->fields.end()};
}

std::uint64_t number_in(std::string_view field) {
  std::uint64_t number = 0;
  const auto [end, failure] = std::from_chars(field.data(), field.data() + field.size(), number);
  if (failure != std::errc() || end != field.data() + field.size())
    throw damaged_frame("it has text where a number was due");
  return number;
}

} // namespace clforge::protocol
