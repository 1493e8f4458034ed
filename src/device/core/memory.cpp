#include "device/core/memory.hpp"

#include "device/kernel_call.hpp"
#include "device/report/report.hpp"

#include <algorithm>

namespace clforge::device::core {
namespace {

std::size_t size_of(const clforge_image& layout) {
  return layout.slice_pitch * slice_count(layout);
}

} // namespace

Memory::Memory(std::shared_ptr<Context> context, cl_mem_object_type type, cl_mem_flags flags,
               std::size_t size, void* host)
    : Object(std::move(context)), type(type), flags(flags), size(size) {
  if (!(flags & CL_MEM_USE_HOST_PTR)) {
    // Kernels that write a little past the end work on GPUs. They must not damage the host's heap.
    constexpr std::size_t slack = 512;
    allocation_ = zeros<std::byte>(size + slack);
    host = allocation_.get();
  }
  data_ = static_cast<std::byte*>(host);
  is_blank_ = !(flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR));
  if (report::checks().uninitialized)
    set_bytes_.emplace(std::span(data_, size), !is_blank_);
}

Memory::Memory(std::shared_ptr<Memory> parent, cl_mem_object_type type, cl_mem_flags flags,
               std::size_t offset, std::size_t size)
    : Object(parent->context()), type(type), flags(flags), size(size), parent(std::move(parent)),
      offset(offset), data_(this->parent->data() + offset) {}

std::shared_ptr<const Memory::Mapping> Memory::add_mapping(const Region& region,
                                                           bool is_for_writing) {
  const auto mapping = std::make_shared<Mapping>();
  if (report::checks().bounds)
    for (std::size_t i = 0; i < region.row_count(); ++i)
      mapping->push_back({region.row(i), region.extent[0], is_for_writing});
  const std::lock_guard lock(mappings_mutex_);
  return mappings_.emplace(region.start, mapping)->second;
}

std::shared_ptr<const Memory::Mapping> Memory::remove_mapping(const void* pointer) {
  const std::lock_guard lock(mappings_mutex_);
  const auto removed = mappings_.extract(pointer);
  return removed ? removed.mapped() : nullptr;
}

void Memory::set_in_force(const std::shared_ptr<const Mapping>& mapping, bool is_in_force) {
  const std::lock_guard lock(root().mappings_mutex_);
  if (!is_in_force)
    std::erase(root().in_force_, mapping);
  else if (!mapping->empty())
    root().in_force_.push_back(mapping);
}

bool Memory::is_forbidden_by_mapping(const Region& region, bool is_write) const {
  const std::lock_guard lock(root().mappings_mutex_);
  for (const auto& mapping : root().in_force_)
    for (const checks::Mapping& mapped : *mapping)
      if ((is_write || mapped.is_for_writing) &&
          overlap(region, Region::flat(mapped.start, mapped.size)))
        return true;
  return false;
}

void Memory::mark(const Region& region, bool is_set) {
  root().is_blank_ = false;
  if (auto& bytes = root().set_bytes_)
    for (std::size_t i = 0; i < region.row_count(); ++i)
      bytes->mark(region.row(i), region.extent[0], is_set);
}

void Memory::copy_marks(Memory& source, const Region& from, const Region& to) {
  root().is_blank_ = false;
  if (auto& bytes = root().set_bytes_)
    for (std::size_t i = 0; i < from.row_count(); ++i)
      bytes->copy(*source.root().set_bytes_, from.row(i), to.row(i), from.extent[0]);
}

checks::Buffer Memory::for_checks() {
  checks::Buffer buffer = {.may_read = !(flags & CL_MEM_WRITE_ONLY),
                           .may_write = !(flags & CL_MEM_READ_ONLY),
                           .is_blank = root().is_blank_.exchange(false)};
  if (auto& bytes = root().set_bytes_)
    buffer.marks = bytes->marks(data_);
  const std::lock_guard lock(root().mappings_mutex_);
  for (const auto& mapping : root().in_force_)
    buffer.mappings.insert(buffer.mappings.end(), mapping->begin(), mapping->end());
  return buffer;
}

std::size_t Memory::map_count() const {
  const std::lock_guard lock(mappings_mutex_);
  return mappings_.size();
}

Image::Image(std::shared_ptr<Context> context, cl_mem_object_type type, cl_mem_flags flags,
             const clforge_image& layout, void* host)
    : Memory(std::move(context), type, flags, size_of(layout), host), layout_(layout) {
  layout_.data = reinterpret_cast<unsigned char*>(data());
}

Image::Image(std::shared_ptr<Memory> buffer, cl_mem_flags flags, const clforge_image& layout)
    : Memory(std::move(buffer), CL_MEM_OBJECT_IMAGE1D_BUFFER, flags, 0, size_of(layout)),
      layout_(layout) {
  layout_.data = reinterpret_cast<unsigned char*>(data());
}

Triple Image::extent() const {
  if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
    return {layout_.width, layout_.array_size, 1};
  return {layout_.width, layout_.height, slice_count(layout_)};
}

Region Image::region(const Triple& origin, const Triple& pixels) const {
  const Pitches pitches = type == CL_MEM_OBJECT_IMAGE1D_ARRAY
                              ? Pitches{layout_.slice_pitch, size}
                              : Pitches{layout_.row_pitch, layout_.slice_pitch};
  return {data() + pitches.offset({origin[0] * layout_.pixel_size, origin[1], origin[2]}),
          {pixels[0] * layout_.pixel_size, pixels[1], pixels[2]},
          pitches};
}

} // namespace clforge::device::core
