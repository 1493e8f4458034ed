#pragma once

#include <condition_variable>
#include <mutex>

namespace clforge::sdk {

// The one job limit that all running steps share.
//
// Ninja cannot change its number of jobs while it runs, so a compile that started with a small
// share would keep it for an hour. It therefore waits for three quarters of the slots, ahead of
// any single step, and takes all that are free.
class JobSlots {
public:
  explicit JobSlots(unsigned limit) : limit_(limit), free_(limit) {}

  class Share {
  public:
    Share(JobSlots& slots, bool is_parallel) : slots_(slots), count_(slots.take(is_parallel)) {}
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;
    ~Share() { slots_.give_back(count_); }

    unsigned count() const { return count_; }

  private:
    JobSlots& slots_;
    unsigned count_;
  };

private:
  unsigned take(bool is_parallel) {
    std::unique_lock lock(mutex_);
    if (is_parallel) {
      ++parallel_waiting_;
      changed_.wait(lock, [&] { return 4 * free_ >= 3 * limit_; });
      --parallel_waiting_;
    } else {
      changed_.wait(lock, [&] { return free_ > 0 && parallel_waiting_ == 0; });
    }
    const unsigned count = is_parallel ? free_ : 1;
    free_ -= count;
    return count;
  }

  void give_back(unsigned count) {
    const std::lock_guard lock(mutex_);
    free_ += count;
    changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  unsigned limit_;
  unsigned free_;
  unsigned parallel_waiting_ = 0;
};

} // namespace clforge::sdk
