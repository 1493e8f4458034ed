// Follows unset bytes through memory, and reports their uses.

#include "device/checks/checker.hpp"

#include <algorithm>

namespace clforge::device::checks {
namespace {

bool is_telling(std::uint8_t shadow) {
  return shadow != shadow_set && shadow != shadow_excused;
}

} // namespace

// The shadow of the first part that has no lane set, or has an unset scalar put in one; or none.
std::span<const std::uint8_t> Checker::unset_part(const Layout& layout,
                                                  std::span<const std::uint8_t> shadow) const {
  for (const Parts& parts : layout)
    for (std::uint64_t i = 0; i < parts.count; ++i) {
      const std::uint64_t size = parts.lane_size * parts.lanes;
      const auto part = shadow.subspan(parts.offset + i * size, size);
      bool has_set_lane = false;
      for (auto rest = part; !rest.empty(); rest = rest.subspan(parts.lane_size)) {
        const auto lane = rest.first(parts.lane_size);
        const auto unset = std::find_if(lane.begin(), lane.end(), is_telling);
        if (unset == lane.end())
          has_set_lane = true;
        else if (*unset != shadow_unset && origins_[*unset].read_size <= lane.size())
          return lane;
      }
      if (!has_set_lane)
        return part;
    }
  return {};
}

void Checker::declare(Who who, std::uint32_t variable) {
  const Object& object = objects_[variable];
  if (!object.shadow)
    return;
  const std::uint64_t row = item_of(who) * object.row_stride;
  std::memset(object.begin + row, 0, object.size);
  std::memset(object.shadow + row, shadow_unset, object.size);
}

void Checker::first_read(Who who, std::uint32_t variable, std::uint64_t offset,
                         std::span<std::uint8_t> shadow) {
  const std::uint64_t first =
      std::find(shadow.begin(), shadow.end(), shadow_unset) - shadow.begin();
  if (first == shadow.size())
    return;
  const Fault::Side side = side_of(who, group_, Access::read);
  const auto [at, is_new] = origin_names_.try_emplace({side.place, 0, variable}, shadow_unset);
  // With no name left, the bytes stay unset and their use is reported without their first read.
  if (is_new && origins_.size() < shadow_excused) {
    at->second = static_cast<std::uint8_t>(origins_.size());
    origins_.emplace_back();
  }
  const std::uint64_t size =
      std::min<std::uint64_t>(map_.variables[variable].elements.size, shadow.size());
  if (at->second != shadow_unset)
    origins_[at->second] = {side, variable, offset + first / size * size, size, shadow.size()};
  std::replace(shadow.begin(), shadow.end(), shadow_unset, at->second);
}

void Checker::use(Who who, Use use, std::span<const std::uint8_t> shadow) {
  const auto telling = std::find_if(shadow.begin(), shadow.end(), is_telling);
  if (telling == shadow.end())
    return;
  Fault fault = fault_of(Fault::Problem::unset, who);
  if (*telling != shadow_unset) {
    const Origin& origin = origins_[*telling];
    fault = fault_at(Fault::Problem::unset, who, Access::read,
                     {.variable = origin.variable, .offset = origin.offset}, origin.size);
    fault.other = origin.read;
  }
  fault.detail = static_cast<unsigned>(use);
  report(fault);
  stop_if_runaway();
}

const std::uint8_t* Checker::shadow_of(Who who, const Target& target, std::uint64_t size) {
  const Object& object = *target.object;
  if (object.shadow) {
    first_read(who, target.variable, target.offset, {object.shadow + target.position, size});
    return object.shadow + target.position;
  }
  if (size <= no_shadow.size() &&
      (!object.marks || all_are<0>(object.marks + target.position, SetBytes::set, size)))
    return no_shadow.data();
  scratch_shadow_.assign(size, shadow_set);
  if (object.marks)
    for (std::uint64_t i = 0; i < size; ++i)
      if (object.marks[target.position + i] != SetBytes::set)
        scratch_shadow_[i] = shadow_unset;
  first_read(who, target.variable, target.offset, scratch_shadow_);
  return scratch_shadow_.data();
}

// Global memory is an output. What is reported there counts as set, and padding stays unset.
void Checker::set_shadow(Who who, const Target& target, const std::uint8_t* shadow,
                         std::uint64_t size, Access access) {
  const Object& object = *target.object;
  if (object.shadow) {
    if (shadow)
      std::memmove(object.shadow + target.position, shadow, size);
    else
      std::memset(object.shadow + target.position, shadow_set, size);
    return;
  }
  if (object.marks)
    std::memset(object.marks + target.position, SetBytes::set, size);
  if (!shadow || std::none_of(shadow, shadow + size, is_telling))
    return;

  // An async copy moves many values of its site's type.
  const Site& site = map_.site(format_.place(who));
  const std::uint64_t step = access == Access::copy_write ? site.value_size : size;
  for (std::span<const std::uint8_t> rest(shadow, size); !rest.empty(); rest = rest.subspan(step)) {
    std::span<const std::uint8_t> part = rest.first(step);
    if (site.layouts.empty())
      part = unset_part({{.lane_size = 1, .lanes = step}}, part);
    for (const Layout& layout : site.layouts)
      if (!part.empty())
        part = unset_part(layout, rest.first(step));
    if (!part.empty())
      return use(who, Use::output, part);
  }
  if (object.marks)
    for (std::uint64_t i = 0; i < size; ++i)
      if (is_telling(shadow[i]))
        object.marks[target.position + i] = 0;
}

} // namespace clforge::device::checks
