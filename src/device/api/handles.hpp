#pragma once

// A handle is the address of a slot in a table, and is looked up there before anything is read
// through it. Slots are never freed, because a loader reads a handle's dispatch pointer even after
// its release, and each rests a long while before it is used again. A handle is good for as long as
// its object lives: a program's, say, while a kernel of it does.

#include "device/api/call.hpp"

namespace clforge::device::core {
class Event;
class Kernel;
class Memory;
class Program;
class Queue;
class Sampler;
} // namespace clforge::device::core

namespace clforge::device::api {

enum class Kind { context, queue, memory, sampler, program, kernel, event };

template <class Handle>
struct Meaning;

#define CLFORGE_HANDLE(Handle, Class, name)                                                        \
  template <>                                                                                      \
  struct Meaning<Handle> {                                                                         \
    using Object = core::Class;                                                                    \
    static constexpr Kind kind = Kind::name;                                                       \
  };                                                                                               \
  Handle handle_type(const core::Class*);
CLFORGE_HANDLE(cl_context, Context, context)
CLFORGE_HANDLE(cl_command_queue, Queue, queue)
CLFORGE_HANDLE(cl_mem, Memory, memory)
CLFORGE_HANDLE(cl_sampler, Sampler, sampler)
CLFORGE_HANDLE(cl_program, Program, program)
CLFORGE_HANDLE(cl_kernel, Kernel, kernel)
CLFORGE_HANDLE(cl_event, Event, event)
#undef CLFORGE_HANDLE

// An argument's name for messages, and its index if it is one of a list.
struct Name {
  Name(const char* name, std::ptrdiff_t index = -1) : name(name), index(index) {}
  std::string text() const; // "`event_list[2]`"

  const char* name;
  std::ptrdiff_t index;
};

// What the templates below are made of.
namespace table {
void* publish(const std::shared_ptr<core::Object>& object, Kind kind);
std::shared_ptr<core::Object> find(const void* handle, Kind kind, Name name, cl_int code);
void retain(const void* handle, Kind kind, Name name);
void release(const void* handle, Kind kind, Name name);
} // namespace table

// Ends an object: its destructor callbacks run, and then its handle goes stale.
void destroy(core::Object* object);

// A new object, which has no handle until it is published.
template <class T, class... Arguments>
std::shared_ptr<T> make(Arguments&&... arguments) {
  return {new T(std::forward<Arguments>(arguments)...), destroy};
}

// Gives the application its first reference.
template <class T>
auto publish(const std::shared_ptr<T>& object) {
  using Handle = decltype(handle_type(object.get()));
  return static_cast<Handle>(table::publish(object, Meaning<Handle>::kind));
}

template <class T>
auto handle_of(const std::shared_ptr<T>& object) {
  return static_cast<decltype(handle_type(object.get()))>(object ? object->handle : nullptr);
}

// Refuses all but a live handle of its type, with that type's code unless `code` gives another.
template <class Handle>
auto find(Handle handle, Name name, cl_int code = CL_SUCCESS) {
  return std::static_pointer_cast<typename Meaning<Handle>::Object>(
      table::find(handle, Meaning<Handle>::kind, name, code));
}

// The whole of a clRetain or clRelease function.
template <class Handle>
cl_int retain(const char* function, Handle handle, Name name) {
  return guard(function, [&] { table::retain(handle, Meaning<Handle>::kind, name); });
}

template <class Handle>
cl_int release(const char* function, Handle handle, Name name) {
  return guard(function, [&] { table::release(handle, Meaning<Handle>::kind, name); });
}

// The references that the application holds.
cl_uint reference_count(const core::Object& object);

// Refuses with CL_INVALID_CONTEXT unless both objects belong to one context.
void require_same_context(const core::Object& object, Name name, const core::Object& other,
                          Name other_name);

// The platform and the device, of which there is one each. A null platform means this one.
cl_platform_id the_platform();
cl_device_id the_device();
void require_platform(cl_platform_id platform, Name name);
void require_device(cl_device_id device, Name name);

// What loaders expect at the start of every handle. It is defined with the entry points' table.
const void* dispatch_table();

} // namespace clforge::device::api
