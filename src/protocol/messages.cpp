#include "protocol/messages.hpp"

#include "base/text.hpp"

#include <nlohmann/json.hpp>

#include <utility>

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

Error damaged(std::string cause) {
  return Error("a message between clforge and its agent is damaged").because(std::move(cause));
}

// The CBOR reader recurses without a limit, even inside a string of indefinite length, and trusts
// an array's stated length. So bytes must first pass this, which takes only what `encode` makes.
void check_shape(std::string_view bytes) {
  constexpr std::size_t max_depth = 16;
  constexpr std::size_t max_values = std::size_t{1} << 22;
  enum Major { positive, negative, binary, text, array, map, tag, simple };
  const auto take = [&](std::uint64_t size) {
    if (size > bytes.size())
      throw damaged("it is cut short");
    return std::exchange(bytes, bytes.substr(size)).substr(0, size);
  };
  std::vector<std::uint64_t> due = {1}; // How many values each open array or map still needs.
  for (std::size_t values = 1; !due.empty();) {
    const auto head = static_cast<unsigned char>(take(1).front());
    const int major = head >> 5;
    std::uint64_t number = head & 31;
    if (major == binary || major == tag || number > (major == simple ? 22 : 27))
      throw damaged("it is not the CBOR that clforge writes");
    if (number >= 24)
      for (const unsigned char byte : take(1U << (std::exchange(number, 0) - 24)))
        number = number << 8 | byte;
    --due.back();
    if (major == text)
      take(number);
    if (major == array || major == map) {
      due.push_back(std::min<std::uint64_t>(number, max_values) * (major == map ? 2 : 1));
      values += due.back();
    }
    if (due.size() > max_depth + 1)
      throw damaged("it nests deeper than " + counted(max_depth, "level"));
    if (values > max_values)
      throw damaged("it has more than " + counted(max_values, "value"));
    while (!due.empty() && due.back() == 0)
      due.pop_back();
  }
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
    check_shape(bytes);
    const json pair = json::from_cbor(bytes.begin(), bytes.end());
    return message_from(pair.at(0).get<std::size_t>(), pair.at(1));
  } catch (const json::exception& error) {
    throw damaged(error.what());
  }
}

} // namespace protocol
} // namespace clforge
