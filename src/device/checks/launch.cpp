#include "device/checks/launch.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace clforge::device::checks {
namespace {

constexpr unsigned writing =
    bit_of(Access::write) | bit_of(Access::atomic_write) | bit_of(Access::copy_write);
constexpr double seconds_to_copy_a_byte = 0.5e-9;

StampFormat format_for(const Map& map, const Range& range) {
  std::uint64_t size = 1;
  std::uint64_t groups = 1;
  for (unsigned axis = 0; axis < 3; ++axis) {
    size *= range.local_size[axis];
    groups *= range.groups_along(axis);
  }
  return {map.place_bits, size, groups};
}

void bind(Object& object, const Parameter& parameter, const Argument& argument,
          const Buffer& buffer) {
  if (const auto* local = std::get_if<LocalArgument>(&argument)) {
    object.size = local->size;
    return;
  }
  if (const auto* image = std::get_if<clforge_image>(&argument)) {
    object.image = image;
    object.image_axes = parameter.base_type_name[std::strlen("image")] - '0';
    object.begin = reinterpret_cast<std::byte*>(image->data);
    object.size = image->slice_pitch * slice_count(*image);
  } else {
    object.begin = std::get<BufferArgument>(argument).data;
    object.size = std::get<BufferArgument>(argument).size;
  }
  object.buffer = &buffer;
  object.marks = buffer.marks.get();
}

} // namespace

Launch::Launch(const Checks& checks, const Map& map, KnownSites& known, const Signature& signature,
               const Range& range, std::span<const Argument> arguments,
               std::span<const Buffer> buffers)
    : checks(checks), map(map), format(format_for(map, range)), log(map, range, known),
      objects(map.variables.size()) {
  for (std::size_t i = first_variable; i < objects.size(); ++i) {
    const Variable& variable = map.variables[i];
    objects[i].space = variable.space;
    objects[i].size = variable.size;
    if (const std::size_t at = variable.position; variable.storage == Variable::Storage::argument)
      bind(objects[i], signature.parameters[at], arguments[at], buffers[at]);
  }
  make_histories();
}

unsigned Launch::accesses_of(std::size_t variable) const {
  return map.variables[variable].accesses & (objects[variable].may_write() ? ~0U : ~writing);
}

// Arguments that overlap share one history. Memory that nothing can write needs none.
void Launch::make_histories() {
  stamps_.clear();
  if (!checks.races)
    return;
  std::vector<std::size_t> buffers;
  for (std::size_t i = first_variable; i < objects.size(); ++i)
    if (objects[i].begin)
      buffers.push_back(i);
    else if (map.variables[i].storage == Variable::Storage::program)
      objects[i].history =
          History::make(accesses_of(i), map.variables[i].granule_shift, objects[i].size, stamps_);
  std::sort(buffers.begin(), buffers.end(),
            [&](std::size_t a, std::size_t b) { return objects[a].begin < objects[b].begin; });

  for (auto first = buffers.begin(), last = first; first != buffers.end(); first = last) {
    const std::byte* begin = objects[*first].begin;
    const std::byte* end = begin + 1;
    unsigned accesses = 0;
    std::uint64_t boundaries = 0;
    for (; last != buffers.end() && objects[*last].begin < end; ++last) {
      const Object& object = objects[*last];
      end = std::max<const std::byte*>(end, object.begin + object.size);
      accesses |= accesses_of(*last);
      boundaries |= 1ULL << map.variables[*last].granule_shift | (object.begin - begin) |
                    (object.image ? object.image->pixel_size : 0);
    }
    const History all = History::make(accesses, std::countr_zero(boundaries), end - begin, stamps_);
    for (auto at = first; at != last; ++at) {
      objects[*at].history = all.from(objects[*at].begin - begin);
      if (last - first > 1)
        objects[*at].alias = at == first ? first[1] : *first;
    }
  }
}

void Launch::share_if_it_pays(double expected_seconds) {
  std::vector<Saved> written;
  double seconds = 0;
  for (std::size_t i = first_variable; i < objects.size(); ++i) {
    if (!(accesses_of(i) & writing))
      continue;
    if (map.variables[i].storage == Variable::Storage::program)
      return;
    for (void* bytes : {static_cast<void*>(objects[i].begin), static_cast<void*>(objects[i].marks)})
      if (bytes) {
        written.push_back({bytes, objects[i].size, objects[i].buffer->is_blank});
        if (!written.back().is_blank)
          seconds += seconds_to_copy_a_byte * static_cast<double>(objects[i].size);
      }
  }
  if (expected_seconds < 3 * seconds)
    return;
  for (Saved& saved : written)
    if (!saved.is_blank) {
      saved.copy = zeros<std::byte>(saved.size);
      std::memcpy(saved.copy.get(), saved.original, saved.size);
    }
  saved_ = std::move(written);
  is_shared_ = true;
  log.start_trial();
}

// What a write that went astray has left unset is no finding for a later launch either.
void Launch::finish() {
  log.finish();
  for (std::uint32_t i = first_variable; i < objects.size(); ++i)
    if (objects[i].marks && log.has_lost_write(i))
      std::memset(objects[i].marks, SetBytes::set, objects[i].size);
}

void Launch::start_again() {
  for (const Saved& saved : saved_)
    if (saved.is_blank)
      std::memset(saved.original, 0, saved.size);
    else
      std::memcpy(saved.original, saved.copy.get(), saved.size);
  saved_.clear();
  is_shared_ = false;
  has_run_away = false;
  make_histories();
  log.start_again();
}

} // namespace clforge::device::checks
