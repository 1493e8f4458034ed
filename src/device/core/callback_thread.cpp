#include "device/core/callback_thread.hpp"

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <thread>

namespace clforge::device::core {
namespace {

struct Mailbox {
  std::mutex mutex;
  std::condition_variable changed;
  std::deque<std::function<void()>> waiting;
  std::uint64_t posted = 0;
  std::uint64_t delivered = 0;
  std::thread::id thread;
};

Mailbox& mailbox() {
  static auto* const instance = new Mailbox;
  return *instance;
}

[[noreturn]] void deliver_forever() {
  Mailbox& box = mailbox();
  std::unique_lock lock(box.mutex);
  while (true) {
    box.changed.wait(lock, [&] { return !box.waiting.empty(); });
    std::function<void()> callback = std::move(box.waiting.front());
    box.waiting.pop_front();
    lock.unlock();
    callback();
    callback = nullptr;
    lock.lock();
    ++box.delivered;
    box.changed.notify_all();
  }
}

} // namespace

void post_callback(std::function<void()> callback) {
  Mailbox& box = mailbox();
  const std::lock_guard lock(box.mutex);
  if (box.thread == std::thread::id()) {
    std::thread thread(deliver_forever);
    box.thread = thread.get_id();
    thread.detach();
  }
  box.waiting.push_back(std::move(callback));
  ++box.posted;
  box.changed.notify_all();
}

void await_callbacks() {
  constexpr std::chrono::milliseconds patience{200};
  Mailbox& box = mailbox();
  std::unique_lock lock(box.mutex);
  const std::uint64_t wanted = box.posted;
  if (box.delivered != wanted && box.thread != std::this_thread::get_id())
    box.changed.wait_for(lock, patience, [&] { return box.delivered >= wanted; });
}

} // namespace clforge::device::core
