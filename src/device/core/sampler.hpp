#pragma once

#include "device/builtins/abi.h"
#include "device/core/context.hpp"

namespace clforge::device::core {

class Sampler final : public Object {
public:
  struct State {
    bool normalized;
    cl_addressing_mode addressing;
    cl_filter_mode filter;
  };

  Sampler(std::shared_ptr<Context> context, State state,
          std::vector<cl_sampler_properties> properties)
      : Object(std::move(context)), state(state), properties(std::move(properties)) {}

  const State state;
  const std::vector<cl_sampler_properties> properties; // As the application listed them.

  // As a kernel sees it. The addressing modes come in one order on both sides.
  unsigned bits() const {
    return (state.normalized ? CLFORGE_SAMPLER_NORMALIZED : 0) |
           (state.addressing - CL_ADDRESS_NONE) * CLFORGE_SAMPLER_ADDRESS_CLAMP_TO_EDGE |
           (state.filter == CL_FILTER_LINEAR ? CLFORGE_SAMPLER_FILTER_LINEAR
                                             : CLFORGE_SAMPLER_FILTER_NEAREST);
  }
};

} // namespace clforge::device::core
