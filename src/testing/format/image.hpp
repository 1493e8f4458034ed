#pragma once

#include "protocol/messages.hpp"
#include "testing/format/element_type.hpp"
#include "testing/format/words.hpp"

namespace clforge::runner {

// Takes `image_type`, `image_width` and the other properties, in any order. Throws unless a pixel
// of that format is `element_size` bytes.
protocol::ImageShape take_image_shape(Words& words, std::size_t element_size);

std::uint64_t pixel_count(const protocol::ImageShape& shape);

// Takes `normalized_coords`, `addressing_mode` and `filter_mode`, in any order.
protocol::SamplerState take_sampler_state(Words& words);

// The reverse of those two. The first throws for a format that has no name here, as do those below.
std::string image_shape_text(const protocol::ImageShape& shape);
std::string sampler_text(const protocol::SamplerState& state);

// A pixel as it lies in memory.
ElementType pixel_type(const protocol::ImageShape& shape);
// Whether each channel is an integer that stands for a fraction.
bool is_normalized(const protocol::ImageShape& shape);

} // namespace clforge::runner
