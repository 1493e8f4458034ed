#include "device/jit/run/worker.hpp"

#include "base/files.hpp"
#include "base/text.hpp"
#include "device/checks/checker.hpp"
#include "device/jit/run/fibres.hpp"

#include <clforge/error.hpp>

#include <pthread.h>
#include <sys/mman.h>

#include <utility>

namespace clforge::device::jit {
namespace {

constexpr std::size_t page = 4096;
// For native functions, and for a signal handler of the application that runs on our stack.
constexpr std::size_t native_stack_bytes = 96 << 10;
// Private memory up to this size stays with a thread between launches.
constexpr std::size_t max_kept_bytes = 16 << 20;

std::size_t rounded_up(std::size_t size, std::size_t unit) {
  return (size + unit - 1) / unit * unit;
}

// Address space that takes memory only where it is touched.
class Mapping {
public:
  Mapping() = default;
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() { release(); }

  std::span<std::byte> at_least(std::size_t size) {
    if (size > bytes_.size()) {
      release();
      void* address = ::mmap(nullptr, size, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
      if (address == MAP_FAILED)
        throw Error("cannot reserve " + size_text(size) + " for a work-group")
            .because(errno_text())
            .hint("use smaller work-groups or smaller private arrays");
      // Huge pages would fill the gaps between stacks.
      ::madvise(address, size, MADV_NOHUGEPAGE);
      bytes_ = {static_cast<std::byte*>(address), size};
    }
    return bytes_.first(size);
  }

  void release() {
    if (!bytes_.empty())
      ::munmap(bytes_.data(), bytes_.size());
    bytes_ = {};
  }

private:
  std::span<std::byte> bytes_;
};

struct ThreadMemory {
  // Through a key, because a `thread_local` would be gone for a launch from a static destructor.
  static ThreadMemory& get() {
    static const pthread_key_t key = [] {
      pthread_key_t created = 0;
      ::pthread_key_create(&created, [](void* own) { delete static_cast<ThreadMemory*>(own); });
      return created;
    }();
    if (!::pthread_getspecific(key))
      ::pthread_setspecific(key, new ThreadMemory);
    return *static_cast<ThreadMemory*>(::pthread_getspecific(key));
  }

  Mapping stacks;
  Mapping shared; // Local memory, and the slots of collective functions.
  Fibres fibres;
  bool is_large = false;
};

} // namespace

Slots::Slots(const Signature& signature, std::span<const Argument> arguments)
    : local_bytes(signature.local_bytes) {
  const auto address = [](const void* data) { return reinterpret_cast<std::uintptr_t>(data); };
  values.reserve(arguments.size());
  for (const Argument& argument : arguments) {
    if (const auto* buffer = std::get_if<BufferArgument>(&argument)) {
      values.push_back(address(buffer->data));
    } else if (const auto* local = std::get_if<LocalArgument>(&argument)) {
      values.push_back(rounded_up(local_bytes, largest_type_size));
      local_bytes = values.back() + local->size;
    } else if (const auto* image = std::get_if<clforge_image>(&argument)) {
      values.push_back(address(image));
    } else if (const auto* sampler = std::get_if<SamplerArgument>(&argument)) {
      values.push_back(sampler->bits);
    } else {
      values.push_back(address(std::get<std::vector<std::byte>>(argument).data()));
    }
  }
}

std::vector<Box> Box::all_of(const Range& range) {
  std::vector<Box> boxes;
  for (unsigned edges = 0; edges < 8; ++edges) {
    Box box = {{.enqueued_local_size = range.local_size, .has_small_ids = true}};
    for (unsigned axis = 0; axis < 3; ++axis) {
      const std::size_t whole = range.global_size[axis] / range.local_size[axis];
      const std::size_t rest = range.global_size[axis] % range.local_size[axis];
      const bool is_edge = (edges >> axis & 1) != 0;
      box.shape.local_size[axis] = is_edge ? rest : range.local_size[axis];
      box.first[axis] = is_edge ? whole : 0;
      box.size[axis] = is_edge ? std::min<std::size_t>(rest, 1) : whole;
      box.shape.has_small_ids &=
          range.global_offset[axis] == 0 && range.global_size[axis] < small_id_limit;
    }
    if (box.group_count() > 0)
      boxes.push_back(box);
  }
  return boxes;
}

Worker::Worker(const Range& range, const Box& box, const Slots& slots, checks::Launch* checked)
    : box_(box), slots_(slots) {
  item_.dimensions = range.dimensions;
  for (unsigned axis = 0; axis < 3; ++axis) {
    item_.local_size[axis] = box.shape.local_size[axis];
    item_.enqueued_local_size[axis] = range.local_size[axis];
    item_.group_count[axis] = range.groups_along(axis);
    item_.global_size[axis] = range.global_size[axis];
    item_.global_offset[axis] = range.global_offset[axis];
  }
  const std::size_t exchange_offset = rounded_up(slots.local_bytes + 1, page);
  std::byte* shared =
      ThreadMemory::get()
          .shared.at_least(exchange_offset + box.shape.work_items() * sizeof(clforge_u64))
          .data();
  item_.local_memory = reinterpret_cast<unsigned char*>(shared);
  item_.local_memory_size = slots.local_bytes;
  item_.exchange = reinterpret_cast<clforge_u64*>(shared + exchange_offset);
  if (checked) {
    checker_ = std::make_unique<checks::Checker>(*checked, item_, slots.values);
    checker_->abandon = [this] { leave_stack(way_out_); };
    item_.checker = static_cast<checks::Context*>(checker_.get());
    item_.private_begin = reinterpret_cast<std::uintptr_t>(checker_->private_rows().data());
    item_.private_size = checker_->private_rows().size();
  }
  std::fegetenv(&environment_);
  std::fesetenv(FE_DFL_ENV);
}

Worker::~Worker() {
  std::fesetenv(&environment_);
  if (ThreadMemory& memory = ThreadMemory::get(); std::exchange(memory.is_large, false))
    memory.stacks.release();
}

template <typename Run>
void Worker::for_each_group(std::size_t first, std::size_t count, Run run) {
  for (unsigned axis = 0; axis < 3; first /= box_.size[axis++])
    item_.group_id[axis] = box_.first[axis] + first % box_.size[axis];
  for (; count > 0; --count) {
    if (checker_)
      checker_->start_group(item_);
    run();
    if (checker_)
      checker_->end_group();
    for (unsigned axis = 0;
         axis < 3 && ++item_.group_id[axis] == box_.first[axis] + box_.size[axis]; ++axis)
      item_.group_id[axis] = box_.first[axis];
  }
}

std::string Worker::run(const Code& code, std::size_t first, std::size_t count) {
  const Traits& traits = code.traits();
  const Entry entry = code.entry();
  const clforge_u64* slots = slots_.values.data();
  const std::size_t stack_count = traits.schedule == Schedule::fibres ? box_.shape.work_items() : 1;
  // An odd number of cache lines, so that the tops of the stacks spread over the cache's sets.
  const std::size_t stack_size =
      rounded_up(traits.stack_bytes + native_stack_bytes, page) + 7UL * 64;
  ThreadMemory& memory = ThreadMemory::get();
  // The last is for the loop over work-groups, and without fibres for all.
  const std::size_t fibre_bytes =
      traits.schedule == Schedule::fibres ? stack_count * stack_size : 0;
  const std::span<std::byte> stacks = memory.stacks.at_least(fibre_bytes + stack_size);
  memory.is_large |= stack_count * traits.stack_bytes > max_kept_bytes;
  memory.fibres.reserve(stack_count);
  std::string printed;
  item_.printed = &printed;

  if (checker_)
    checker_->use_addresses(code.addresses());
  item_.stack_begin = reinterpret_cast<std::uintptr_t>(stacks.data());
  item_.stack_end = item_.stack_begin + stacks.size();
  auto groups = [&] {
    if (traits.schedule == Schedule::fibres)
      return for_each_group(first, count, [&] {
        memory.fibres.run(entry, slots, item_, stacks.first(fibre_bytes), checker_.get());
      });
    if (traits.schedule == Schedule::group)
      return for_each_group(first, count, [&] { entry(slots, &item_, 0, 0, 0); });
    for_each_group(first, count, [&] {
      clforge_u64* id = item_.local_id;
      for (id[2] = 0; id[2] < item_.local_size[2]; ++id[2])
        for (id[1] = 0; id[1] < item_.local_size[1]; ++id[1])
          for (id[0] = 0; id[0] < item_.local_size[0]; ++id[0])
            entry(slots, &item_, id[0], id[1], id[2]);
    });
  };
  call_on_stack(
      stacks.last(stack_size), [](void* run) { (*static_cast<decltype(groups)*>(run))(); }, &groups,
      way_out_);
  return printed;
}

} // namespace clforge::device::jit
