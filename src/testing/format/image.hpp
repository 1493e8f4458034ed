#pragma once

#include "protocol/messages.hpp"
#include "testing/format/words.hpp"

namespace clforge::runner {

// Takes `image_type`, `image_width` and the other properties, in any order. Throws unless a pixel
// of that format is `element_size` bytes.
protocol::ImageShape take_image_shape(Words& words, std::size_t element_size);

std::uint64_t pixel_count(const protocol::ImageShape& shape);

// Takes `normalized_coords`, `addressing_mode` and `filter_mode`, in any order.
protocol::SamplerState take_sampler_state(Words& words);

} // namespace clforge::runner
