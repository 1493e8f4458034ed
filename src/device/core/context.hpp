#pragma once

#include "device/core/object.hpp"

#include <CL/cl.h>

#include <condition_variable>
#include <string>

namespace clforge::device::core {

class Context final : public Object {
public:
  using Listener = std::function<void(const std::string&)>;

  Context(std::vector<cl_context_properties> properties, Listener listener)
      : Object(nullptr), properties(std::move(properties)), listener(std::move(listener)) {}

  const std::vector<cl_context_properties> properties;
  const Listener listener; // Takes the explanation of each error. It may be empty.

private:
  friend class Event;
  friend class Queue;

  // Guards all events and command-queues of the context. No command or callback runs under it.
  std::mutex schedule_;
  std::condition_variable event_ended_;
};

} // namespace clforge::device::core
