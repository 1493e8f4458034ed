#include "testing/format/image.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

namespace clforge::runner {
namespace {

struct Constant {
  const char* name;
  unsigned value;
  unsigned size = 0; // Channels of an order, or bytes of a channel. A packed type has 0.
};

const std::vector<Constant> channel_orders = {{"R", CL_R, 1},
                                              {"Rx", CL_Rx, 1},
                                              {"A", CL_A, 1},
                                              {"INTENSITY", CL_INTENSITY, 1},
                                              {"LUMINANCE", CL_LUMINANCE, 1},
                                              {"RG", CL_RG, 2},
                                              {"RGx", CL_RGx, 2},
                                              {"RA", CL_RA, 2},
                                              {"RGB", CL_RGB, 3},
                                              {"RGBx", CL_RGBx, 4},
                                              {"RGBA", CL_RGBA, 4},
                                              {"ARGB", CL_ARGB, 4},
                                              {"BGRA", CL_BGRA, 4}};

const std::vector<Constant> channel_types = {{"SNORM_INT8", CL_SNORM_INT8, 1},
                                             {"SNORM_INT16", CL_SNORM_INT16, 2},
                                             {"UNORM_INT8", CL_UNORM_INT8, 1},
                                             {"UNORM_INT16", CL_UNORM_INT16, 2},
                                             {"UNORM_SHORT_565", CL_UNORM_SHORT_565},
                                             {"UNORM_SHORT_555", CL_UNORM_SHORT_555},
                                             {"UNORM_INT_101010", CL_UNORM_INT_101010},
                                             {"SIGNED_INT8", CL_SIGNED_INT8, 1},
                                             {"SIGNED_INT16", CL_SIGNED_INT16, 2},
                                             {"SIGNED_INT32", CL_SIGNED_INT32, 4},
                                             {"UNSIGNED_INT8", CL_UNSIGNED_INT8, 1},
                                             {"UNSIGNED_INT16", CL_UNSIGNED_INT16, 2},
                                             {"UNSIGNED_INT32", CL_UNSIGNED_INT32, 4},
                                             {"HALF_FLOAT", CL_HALF_FLOAT, 2},
                                             {"FLOAT", CL_FLOAT, 4}};

const std::vector<Constant> addressing_modes = {{"none", CL_ADDRESS_NONE},
                                                {"clamp_to_edge", CL_ADDRESS_CLAMP_TO_EDGE},
                                                {"clamp", CL_ADDRESS_CLAMP},
                                                {"repeat", CL_ADDRESS_REPEAT},
                                                {"mirrored_repeat", CL_ADDRESS_MIRRORED_REPEAT}};

const std::vector<Constant> filter_modes = {{"nearest", CL_FILTER_NEAREST},
                                            {"linear", CL_FILTER_LINEAR}};

const Constant& take_constant(Words& words, std::string_view what,
                              const std::vector<Constant>& all) {
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Constant& constant : all)
    names.emplace_back(constant.name);
  return all[words.take_choice(what, names)];
}

const Constant& constant_of(unsigned value, const std::vector<Constant>& all) {
  for (const Constant& constant : all)
    if (constant.value == value)
      return constant;
  throw Error(fmt::format("a kernel test has no name for {:#x} in an image's format", value));
}

std::size_t take_extent(Words& words) {
  constexpr std::uint64_t largest = 1 << 20;
  const std::uint64_t extent = words.take_count("an image's size");
  if (extent == 0 || extent > largest)
    throw words.error(fmt::format("each side of an image must be from 1 to {} pixels", largest));
  return extent;
}

} // namespace

protocol::ImageShape take_image_shape(Words& words, std::size_t element_size) {
  protocol::ImageShape shape;
  const Constant* order = nullptr;
  const Constant* type = nullptr;
  std::optional<bool> is_3d;
  while (!words.at_end() && lower(words.peek()) != "tolerance") {
    switch (words.take_choice("property of an image",
                              {"image_type", "image_width", "image_height", "image_depth",
                               "image_channel_order", "image_channel_data_type"})) {
    case 0:
      is_3d = words.take_choice("image type", {"2d", "3d"}) == 1;
      break;
    case 1:
      shape.width = take_extent(words);
      break;
    case 2:
      shape.height = take_extent(words);
      break;
    case 3:
      shape.depth = take_extent(words);
      break;
    case 4:
      order = &take_constant(words, "channel order", channel_orders);
      break;
    default:
      type = &take_constant(words, "channel data type", channel_types);
    }
  }
  if (!order || !type || shape.width == 0 || shape.height == 0)
    throw words.error("an image needs `image_width`, `image_height`, `image_channel_order` and "
                      "`image_channel_data_type`");
  if (is_3d && *is_3d != (shape.depth != 0))
    throw words.error("a 3d image needs `image_depth`, and a 2d image has none");

  const unsigned packed_size = type->value == CL_UNORM_INT_101010 ? 4 : 2;
  const unsigned pixel_size = type->size == 0 ? packed_size : type->size * order->size;
  if (pixel_size != element_size)
    throw words
        .error(fmt::format("a pixel of {} {} takes {}, but the type of the values takes {}",
                           order->name, type->name, counted(pixel_size, "byte"), element_size))
        .hint("give the values as they lie in memory, such as `uchar4` for RGBA UNORM_INT8");
  shape.channel_order = order->value;
  shape.channel_type = type->value;
  return shape;
}

std::uint64_t pixel_count(const protocol::ImageShape& shape) {
  return std::uint64_t{shape.width} * shape.height * std::max<std::size_t>(shape.depth, 1);
}

protocol::SamplerState take_sampler_state(Words& words) {
  protocol::SamplerState state = {false, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST};
  while (!words.at_end()) {
    const std::size_t property = words.take_choice(
        "property of a sampler", {"normalized_coords", "addressing_mode", "filter_mode"});
    if (property == 0)
      state.normalized = words.take_bool();
    else if (property == 1)
      state.addressing = take_constant(words, "addressing mode", addressing_modes).value;
    else
      state.filter = take_constant(words, "filter mode", filter_modes).value;
  }
  return state;
}

std::string image_shape_text(const protocol::ImageShape& shape) {
  return fmt::format("image_type {} image_width {} image_height {}{} image_channel_order {} "
                     "image_channel_data_type {}",
                     shape.depth ? "3d" : "2d", shape.width, shape.height,
                     shape.depth ? fmt::format(" image_depth {}", shape.depth) : "",
                     constant_of(shape.channel_order, channel_orders).name,
                     constant_of(shape.channel_type, channel_types).name);
}

std::string sampler_text(const protocol::SamplerState& state) {
  return fmt::format("normalized_coords {:d} addressing_mode {} filter_mode {}", state.normalized,
                     constant_of(state.addressing, addressing_modes).name,
                     constant_of(state.filter, filter_modes).name);
}

ElementType pixel_type(const protocol::ImageShape& shape) {
  const Constant& type = constant_of(shape.channel_type, channel_types);
  if (type.size == 0)
    return {type.value == CL_UNORM_INT_101010 ? Scalar::u32 : Scalar::u16};
  const unsigned lanes = constant_of(shape.channel_order, channel_orders).size;
  if (contains(type.name, "FLOAT"))
    return {type.size == 2 ? Scalar::f16 : Scalar::f32, lanes};
  const char* name = type.size == 1 ? "char" : type.size == 2 ? "short" : "int";
  return {ElementType::parse(std::string(type.name[0] == 'U' ? "u" : "") + name)->scalar, lanes};
}

bool is_normalized(const protocol::ImageShape& shape) {
  const Constant& type = constant_of(shape.channel_type, channel_types);
  return type.size != 0 && contains(type.name, "NORM");
}

} // namespace clforge::runner
