#include "program/bundle.hpp"

#include "base/text.hpp"
#include "program/record.hpp"

#include <clforge/error.hpp>

namespace clforge {
namespace {

// The high bit and the line ends show a transfer in text mode, as PNG's signature does.
constexpr std::string_view magic = "\x89"
                                   "CLB\r\n\x1a\n";
constexpr std::uint64_t format = 1;

} // namespace

bool is_bundle(std::string_view bytes) {
  return bytes.starts_with(magic.substr(0, 4));
}

bool is_spirv(std::string_view bytes) {
  return bytes.starts_with("\x03\x02\x23\x07") || bytes.starts_with("\x07\x23\x02\x03");
}

std::string encode_bundle(const Bundle& bundle) {
  Record record = {format};
  std::vector<std::string_view>& fields = record.fields;
  for (const std::string& option : bundle.options)
    fields.insert(fields.end(), {"option", option});
  for (const auto& [device, bytes] : bundle.binaries)
    fields.insert(fields.end(),
                  {"binary", device.platform, device.device, device.driver_version, bytes});
  if (!bundle.spirv.empty())
    fields.insert(fields.end(), {"spirv", bundle.spirv});
  if (!bundle.source.empty())
    fields.insert(fields.end(), {"source", bundle.source});
  return encode_record(magic, record);
}

Bundle decode_bundle(std::string_view bytes, std::string_view name) {
  const auto damaged = [&] {
    return Error("cannot load the bundle " + in_quotes(name))
        .because("it is cut short or damaged")
        .hint("copy it again in binary mode, or make it again with `clforge compile`");
  };
  const auto record = decode_record(magic, bytes);
  if (!record)
    throw damaged();
  if (record->version > format)
    throw Error("cannot load the bundle " + in_quotes(name))
        .because("it has format " + std::to_string(record->version) +
                 ", which is newer than this libclforge")
        .hint("upgrade libclforge");

  auto field = record->fields.begin();
  const auto next = [&] {
    if (field == record->fields.end())
      throw damaged();
    return std::string(*field++);
  };
  Bundle bundle;
  while (field != record->fields.end()) {
    const std::string tag = next();
    if (tag == "option")
      bundle.options.push_back(next());
    else if (tag == "binary")
      bundle.binaries.push_back({{next(), next(), next()}, next()});
    else if (tag == "spirv")
      bundle.spirv = next();
    else if (tag == "source")
      bundle.source = next();
    else
      throw damaged();
  }
  return bundle;
}

} // namespace clforge
