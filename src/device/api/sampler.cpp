#include "device/core/sampler.hpp"
#include "device/api/answer.hpp"
#include "device/api/image.hpp"

using namespace clforge::device;
using namespace clforge::device::api;

namespace {

cl_sampler new_sampler(const std::shared_ptr<core::Context>& context, cl_ulong normalized,
                       cl_ulong addressing, cl_ulong filter,
                       std::vector<cl_sampler_properties> properties) {
  require_images();
  require(normalized == CL_TRUE || normalized == CL_FALSE, CL_INVALID_VALUE,
          "`normalized_coords` is {}, and must be CL_TRUE or CL_FALSE", normalized);
  require(addressing >= CL_ADDRESS_NONE && addressing <= CL_ADDRESS_MIRRORED_REPEAT,
          CL_INVALID_VALUE, "`addressing_mode` {:#x} is no CL_ADDRESS_ constant", addressing);
  require(filter == CL_FILTER_NEAREST || filter == CL_FILTER_LINEAR, CL_INVALID_VALUE,
          "`filter_mode` {:#x} is neither CL_FILTER_NEAREST nor CL_FILTER_LINEAR", filter);
  const core::Sampler::State state = {normalized == CL_TRUE,
                                      static_cast<cl_addressing_mode>(addressing),
                                      static_cast<cl_filter_mode>(filter)};
  return publish(make<core::Sampler>(context, state, std::move(properties)));
}

} // namespace

cl_sampler clCreateSampler(cl_context context, cl_bool normalized_coords,
                           cl_addressing_mode addressing_mode, cl_filter_mode filter_mode,
                           cl_int* errcode_ret) {
  return create(__func__, errcode_ret, [&] {
    return new_sampler(find(context, "context"), normalized_coords, addressing_mode, filter_mode,
                       {});
  });
}

cl_sampler clCreateSamplerWithProperties(cl_context handle, const cl_sampler_properties* properties,
                                         cl_int* errcode_ret) {
  return create(__func__, errcode_ret, [&] {
    const auto context = find(handle, "context");
    const auto list = property_list(properties, CL_INVALID_VALUE);
    cl_ulong normalized = CL_TRUE, addressing = CL_ADDRESS_CLAMP, filter = CL_FILTER_NEAREST;
    for (std::size_t i = 0; i + 1 < list.size(); i += 2) {
      if (list[i] == CL_SAMPLER_NORMALIZED_COORDS)
        normalized = list[i + 1];
      else if (list[i] == CL_SAMPLER_ADDRESSING_MODE)
        addressing = list[i + 1];
      else if (list[i] == CL_SAMPLER_FILTER_MODE)
        filter = list[i + 1];
      else
        refuse(CL_INVALID_VALUE, "`sampler_properties` names {:#x}, which no sampler has", list[i]);
    }
    return new_sampler(context, normalized, addressing, filter, list);
  });
}

cl_int clRetainSampler(cl_sampler sampler) {
  return retain(__func__, sampler, "sampler");
}

cl_int clReleaseSampler(cl_sampler sampler) {
  return release(__func__, sampler, "sampler");
}

cl_int clGetSamplerInfo(cl_sampler handle, cl_sampler_info query, size_t size, void* value,
                        size_t* size_ret) {
  return guard(__func__, [&] {
    const auto sampler = find(handle, "sampler");
    const Answer answer{size, value, size_ret};
    switch (query) {
    case CL_SAMPLER_REFERENCE_COUNT:
      return answer.value<cl_uint>(reference_count(*sampler));
    case CL_SAMPLER_CONTEXT:
      return answer.value<cl_context>(handle_of(sampler->context()));
    case CL_SAMPLER_NORMALIZED_COORDS:
      return answer.flag(sampler->state.normalized);
    case CL_SAMPLER_ADDRESSING_MODE:
      return answer.value<cl_addressing_mode>(sampler->state.addressing);
    case CL_SAMPLER_FILTER_MODE:
      return answer.value<cl_filter_mode>(sampler->state.filter);
    case CL_SAMPLER_PROPERTIES:
      return answer.list(sampler->properties);
    default:
      unknown_query(query);
    }
  });
}
