#include "device/api/handles.hpp"

#include "device/api/leaks.hpp"

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <utility>

namespace clforge::device::api {
namespace {

struct KindFacts {
  const char* noun;
  cl_int code;
};

constexpr std::array<KindFacts, 7> kinds = {{{"context", CL_INVALID_CONTEXT},
                                             {"command-queue", CL_INVALID_COMMAND_QUEUE},
                                             {"memory object", CL_INVALID_MEM_OBJECT},
                                             {"sampler", CL_INVALID_SAMPLER},
                                             {"program", CL_INVALID_PROGRAM},
                                             {"kernel", CL_INVALID_KERNEL},
                                             {"event", CL_INVALID_EVENT}}};

const KindFacts& facts(Kind kind) {
  return kinds[static_cast<std::size_t>(kind)];
}

struct Slot {
  const void* const dispatch = dispatch_table();
  std::weak_ptr<core::Object> object;
  std::shared_ptr<core::Object> held;   // While the application has references.
  std::weak_ptr<core::Context> context; // Outlasts the object, to hear of a use after release.
  Slot* next_free = nullptr;
  cl_uint references = 0;
  Kind kind = Kind::context;
  bool was_used = false;
};

// Each kind has slots of its own, so a flood of events does not hurry a buffer's slot back to use.
class Table {
public:
  std::mutex mutex;

  Slot& take(Kind kind) {
    Pool& pool = pools_[static_cast<std::size_t>(kind)];
    if (pool.free_count > resting_slots) {
      --pool.free_count;
      return *std::exchange(pool.oldest_free, pool.oldest_free->next_free);
    }
    if (pool.fresh.empty()) {
      auto chunk = std::make_unique<Chunk>();
      const auto address = reinterpret_cast<std::uintptr_t>(chunk->data());
      pool.fresh = *(chunks_[address] = std::move(chunk));
    }
    Slot& slot = pool.fresh.front();
    pool.fresh = pool.fresh.subspan(1);
    slot.kind = kind;
    slot.was_used = true;
    return slot;
  }

  void give_back(Slot& slot) {
    Pool& pool = pools_[static_cast<std::size_t>(slot.kind)];
    slot.object.reset();
    (pool.free_count++ == 0 ? pool.oldest_free : pool.newest_free->next_free) = &slot;
    pool.newest_free = &slot;
  }

  // Refuses what never was a handle of this kind.
  Slot& slot_of(const void* handle, Kind kind, Name name, cl_int code) {
    Slot* slot = locate(reinterpret_cast<std::uintptr_t>(handle));
    if (!handle)
      refuse(code, "{} is null, and must be a valid {}", name.text(), facts(kind).noun);
    if (!slot)
      refuse(code, "{} ({}) is no {} of this platform", name.text(), handle, facts(kind).noun);
    Call::concerns(slot->context);
    if (slot->kind != kind)
      refuse(code, "{} is the handle of some {}, and must be a valid {}", name.text(),
             facts(slot->kind).noun, facts(kind).noun);
    return *slot;
  }

private:
  static constexpr std::size_t resting_slots = 8192;
  using Chunk = std::array<Slot, 128>;

  struct Pool {
    std::span<Slot> fresh;
    Slot* oldest_free = nullptr;
    Slot* newest_free = nullptr;
    std::size_t free_count = 0;
  };

  Slot* locate(std::uintptr_t address) {
    auto chunk = chunks_.upper_bound(address);
    if (chunk == chunks_.begin())
      return nullptr;
    const std::uintptr_t offset = address - (--chunk)->first;
    if (offset >= sizeof(Chunk) || offset % sizeof(Slot) != 0)
      return nullptr;
    Slot& slot = (*chunk->second)[offset / sizeof(Slot)];
    return slot.was_used ? &slot : nullptr;
  }

  std::map<std::uintptr_t, std::unique_ptr<Chunk>> chunks_;
  std::array<Pool, kinds.size()> pools_;
};

Table& the_table() {
  static auto* const instance = new Table;
  return *instance;
}

std::shared_ptr<core::Object> live_object(const Slot& slot, Name name, cl_int code) {
  auto object = slot.object.lock();
  if (!object)
    refuse(code, "{} has been released, so that {} no longer exists", name.text(),
           facts(slot.kind).noun);
  return object;
}

} // namespace

std::string Name::text() const {
  return index < 0 ? fmt::format("`{}`", name) : fmt::format("`{}[{}]`", name, index);
}

void* table::publish(const std::shared_ptr<core::Object>& object, Kind kind) {
  const std::lock_guard lock(the_table().mutex);
  Slot& slot = the_table().take(kind);
  slot.object = slot.held = object;
  slot.context =
      kind == Kind::context ? std::static_pointer_cast<core::Context>(object) : object->context();
  slot.references = 1;
  note_held(&slot, facts(kind).noun);
  return object->handle = &slot;
}

std::shared_ptr<core::Object> table::find(const void* handle, Kind kind, Name name, cl_int code) {
  code = code == CL_SUCCESS ? facts(kind).code : code;
  const std::lock_guard lock(the_table().mutex);
  return live_object(the_table().slot_of(handle, kind, name, code), name, code);
}

void table::retain(const void* handle, Kind kind, Name name) {
  const std::lock_guard lock(the_table().mutex);
  Slot& slot = the_table().slot_of(handle, kind, name, facts(kind).code);
  slot.held = live_object(slot, name, facts(kind).code);
  if (slot.references++ == 0)
    note_held(&slot, facts(kind).noun);
}

void table::release(const void* handle, Kind kind, Name name) {
  std::shared_ptr<core::Object> last; // It may end the object, which needs the table unlocked.
  const std::lock_guard lock(the_table().mutex);
  Slot& slot = the_table().slot_of(handle, kind, name, facts(kind).code);
  if (slot.references == 0)
    refuse(facts(kind).code, "{} has already been released as often as it was retained",
           name.text());
  if (--slot.references == 0) {
    last = std::move(slot.held);
    note_released(&slot);
  }
}

void destroy(core::Object* object) {
  object->run_destructor_callbacks();
  if (object->handle) {
    const std::lock_guard lock(the_table().mutex);
    the_table().give_back(*static_cast<Slot*>(object->handle));
  }
  delete object;
}

cl_uint reference_count(const core::Object& object) {
  const std::lock_guard lock(the_table().mutex);
  return static_cast<const Slot*>(object.handle)->references;
}

void require_same_context(const core::Object& object, Name name, const core::Object& other,
                          Name other_name) {
  if (object.context() != other.context())
    refuse(CL_INVALID_CONTEXT, "{} and {} must belong to one context", name.text(),
           other_name.text());
}

cl_platform_id the_platform() {
  static const void* dispatch = dispatch_table();
  return reinterpret_cast<cl_platform_id>(&dispatch);
}

cl_device_id the_device() {
  static const void* dispatch = dispatch_table();
  return reinterpret_cast<cl_device_id>(&dispatch);
}

void require_platform(cl_platform_id platform, Name name) {
  if (platform && platform != the_platform())
    refuse(CL_INVALID_PLATFORM, "{} is not clforge's platform", name.text());
}

void require_device(cl_device_id device, Name name) {
  if (device != the_device())
    refuse(CL_INVALID_DEVICE, "{} is {}, and must be this platform's device", name.text(),
           device ? "some other handle" : "null");
}

} // namespace clforge::device::api
