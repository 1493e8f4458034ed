#pragma once

#include "device/builtins/abi.h"
#include "device/checks/buffer.hpp"
#include "device/core/context.hpp"
#include "device/core/region.hpp"
#include "device/zeros.hpp"

#include <atomic>
#include <map>
#include <optional>

namespace clforge::device::core {

// A buffer, a sub-buffer or an image. The device's memory is the host's, so mapping copies nothing.
class Memory : public Object {
public:
  // Uses `host` if the flags have CL_MEM_USE_HOST_PTR, and otherwise allocates zeros.
  Memory(std::shared_ptr<Context> context, cl_mem_object_type type, cl_mem_flags flags,
         std::size_t size, void* host);
  // A view of part of a buffer.
  Memory(std::shared_ptr<Memory> parent, cl_mem_object_type type, cl_mem_flags flags,
         std::size_t offset, std::size_t size);

  const cl_mem_object_type type;
  const cl_mem_flags flags;
  const std::size_t size;
  const std::shared_ptr<Memory> parent;
  const std::size_t offset = 0;              // Within the parent.
  std::vector<cl_mem_properties> properties; // As the application listed them.

  std::byte* data() const { return data_; }
  bool shares_storage_with(const Memory& other) const { return &root() == &other.root(); }

  // A mapping is counted from the call that makes it to the call that ends it.
  using Mapping = std::vector<checks::Mapping>; // One for each row.
  std::shared_ptr<const Mapping> add_mapping(const Region& region, bool is_for_writing);
  // Null if `pointer` is not mapped.
  std::shared_ptr<const Mapping> remove_mapping(const void* pointer);
  std::size_t map_count() const;
  // And it is in force from the one command's running to the other's.
  void set_in_force(const std::shared_ptr<const Mapping>& mapping, bool is_in_force);
  bool is_forbidden_by_mapping(const Region& region, bool is_write) const;

  // Which bytes have a value, if the device checks that. Else all count as set.
  void mark(const Region& region, bool is_set);
  void copy_marks(Memory& source, const Region& from, const Region& to);

  // For a launch that is about to run.
  checks::Buffer for_checks();

private:
  const Memory& root() const { return parent ? parent->root() : *this; }
  Memory& root() { return parent ? parent->root() : *this; }

  Zeros<std::byte> allocation_;
  std::byte* data_;
  mutable std::mutex mappings_mutex_;
  std::multimap<const void*, std::shared_ptr<const Mapping>> mappings_;
  // These are kept by the root.
  std::atomic<bool> is_blank_ = false;
  std::vector<std::shared_ptr<const Mapping>> in_force_;
  std::optional<checks::SetBytes> set_bytes_;
};

class Image final : public Memory {
public:
  // `layout.data` is ignored.
  Image(std::shared_ptr<Context> context, cl_mem_object_type type, cl_mem_flags flags,
        const clforge_image& layout, void* host);
  // A 1D image over a buffer.
  Image(std::shared_ptr<Memory> buffer, cl_mem_flags flags, const clforge_image& layout);

  const clforge_image& layout() const { return layout_; }

  // As commands address it: the images of an array lie along the first dimension that is free.
  Triple extent() const;
  // The bytes of a box of pixels.
  Region region(const Triple& origin, const Triple& pixels) const;

private:
  clforge_image layout_;
};

} // namespace clforge::device::core
