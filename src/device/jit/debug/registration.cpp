// The "JIT Compilation Interface" of gdb's manual, which fixes these layouts and the two names.

#include "device/jit/debug/registration.hpp"

#include <cstdint>
#include <mutex>

namespace clforge::device::jit::debug {

struct Registration::Entry {
  Entry* next;
  Entry* previous;
  const char* object;
  std::uint64_t size;
};

struct Descriptor {
  enum Action : std::uint32_t { none, add, remove };

  std::uint32_t version = 1;
  Action action = none;
  Registration::Entry* subject = nullptr;
  Registration::Entry* first = nullptr;
};

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
[[gnu::visibility("default")]] Descriptor __jit_debug_descriptor;

[[gnu::noinline, gnu::visibility("default")]] void __jit_debug_register_code() {
  asm volatile("" : : : "memory");
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace {

std::mutex list_mutex;

void tell_gdb(Descriptor::Action action, Registration::Entry& subject) {
  __jit_debug_descriptor.action = action;
  __jit_debug_descriptor.subject = &subject;
  __jit_debug_register_code();
}

} // namespace

Registration::Registration(std::string object)
    : object_(std::move(object)), entry_(std::make_unique<Entry>()) {
  const std::lock_guard lock(list_mutex);
  *entry_ = {__jit_debug_descriptor.first, nullptr, object_.data(), object_.size()};
  if (entry_->next)
    entry_->next->previous = entry_.get();
  __jit_debug_descriptor.first = entry_.get();
  tell_gdb(Descriptor::add, *entry_);
}

Registration::~Registration() {
  const std::lock_guard lock(list_mutex);
  (entry_->previous ? entry_->previous->next : __jit_debug_descriptor.first) = entry_->next;
  if (entry_->next)
    entry_->next->previous = entry_->previous;
  tell_gdb(Descriptor::remove, *entry_);
}

} // namespace clforge::device::jit::debug
