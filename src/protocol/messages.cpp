#include "protocol/messages.hpp"

#include <nlohmann/json.hpp>

namespace clforge {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Source, text, name, folder, first_line)

namespace protocol {

using nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Failure, message, status, is_refusal, needs_restart)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Open, protocol, library, driver)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OpenedDevice, profile, platform_index, device_index)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Opened, library_file, devices)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Build, device, sources, binary, binary_name, options, use_cache)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Parameter, name, type, space)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Signature, name, parameters, required_local_size)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Built, log, kernels, resident_bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Binary, bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ImageShape, channel_order, channel_type, width, height, depth)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SamplerState, normalized, addressing, filter)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Argument, kind, size, is_input, is_output, is_guarded, image,
                                   sampler, access, is_unset)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Launch, kernel, global_size, local_size, global_offset,
                                   arguments)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Overrun, argument, offset)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Launched, overruns)

inline void to_json(json& /*out*/, const GetBinary& /*request*/) {}
inline void from_json(const json& /*in*/, GetBinary& /*request*/) {}

namespace {

// The CBOR reader recurses without a limit and trusts an array's stated length, so damaged bytes
// pass through this first.
class ShapeCheck final : public nlohmann::json_sax<json> {
public:
  bool start_object(std::size_t /*size*/) override { return ++depth_ <= max_depth; }
  bool start_array(std::size_t /*size*/) override { return ++depth_ <= max_depth; }
  bool end_object() override { return --depth_ >= 0; }
  bool end_array() override { return --depth_ >= 0; }
  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return false; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return false; }
  bool key(string_t& /*value*/) override { return true; }
  bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                   const json::exception& /*error*/) override {
    return false;
  }

private:
  static constexpr int max_depth = 16;
  int depth_ = 0;
};

Error damaged(std::string cause) {
  return Error("a message between clforge and its agent is damaged").because(std::move(cause));
}

template <std::size_t index = 0>
Message message_from(std::size_t wanted, const json& body) {
  if constexpr (index == std::variant_size_v<Message>)
    throw damaged("its type is unknown");
  else if (wanted == index)
    return body.get<std::variant_alternative_t<index, Message>>();
  else
    return message_from<index + 1>(wanted, body);
}

} // namespace

std::string encode(const Message& message) {
  json pair = json::array({message.index()});
  std::visit([&](const auto& body) { pair.push_back(body); }, message);
  std::string bytes;
  json::to_cbor(pair, bytes);
  return bytes;
}

Message decode(std::string_view bytes) {
  try {
    ShapeCheck check;
    if (!json::sax_parse(bytes.begin(), bytes.end(), &check, json::input_format_t::cbor))
      throw damaged("it is not the CBOR that clforge writes");
    const json pair = json::from_cbor(bytes.begin(), bytes.end());
    return message_from(pair.at(0).get<std::size_t>(), pair.at(1));
  } catch (const json::exception& error) {
    throw damaged(error.what());
  }
}

} // namespace protocol
} // namespace clforge
