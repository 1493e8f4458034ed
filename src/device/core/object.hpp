#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace clforge::device::core {

class Context;

// What all of OpenCL's counted objects share. An object lives while the application, another object
// or a waiting command holds it.
class Object {
public:
  explicit Object(std::shared_ptr<Context> context) : context_(std::move(context)) {}
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  virtual ~Object() = default;

  // Null for a context itself.
  const std::shared_ptr<Context>& context() const { return context_; }

  void add_destructor_callback(std::function<void()> callback) {
    const std::lock_guard lock(callbacks_mutex_);
    destructor_callbacks_.push_back(std::move(callback));
  }

  // Newest first. The last owner calls it, just before it deletes the object.
  void run_destructor_callbacks() {
    for (; !destructor_callbacks_.empty(); destructor_callbacks_.pop_back())
      destructor_callbacks_.back()();
  }

  // What the application knows the object by. The core only keeps it.
  void* handle = nullptr;

private:
  std::shared_ptr<Context> context_;
  std::mutex callbacks_mutex_;
  std::vector<std::function<void()>> destructor_callbacks_;
};

} // namespace clforge::device::core
