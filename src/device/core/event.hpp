#pragma once

// A command runs as soon as nothing holds it back, in the thread that let it go: the one that
// enqueued it, or the one that completed the last event that it waited for. So a launch costs no
// thread switch, nothing of ours is running when the process exits, and a debugger shows the
// application's call beneath a kernel.

#include "device/core/context.hpp"

#include <atomic>
#include <cstdint>
#include <deque>

namespace clforge::device::core {

class Queue;

// The clock of profiling and of the timers, in nanoseconds.
std::uint64_t now();

// A command and its progress, or a user event.
class Event final : public Object, public std::enable_shared_from_this<Event> {
public:
  using Work = std::function<void()>;
  using Callback = std::function<void(cl_int status)>;

  struct Times {
    std::uint64_t queued = 0, submitted = 0, started = 0, ended = 0;
  };

  // A user event.
  explicit Event(std::shared_ptr<Context> context);
  // A command, which does nothing until `Queue::submit`. `work` may be empty.
  Event(std::shared_ptr<Queue> queue, cl_command_type type, Work work);

  const std::shared_ptr<Queue> queue; // Null for a user event.
  const cl_command_type type;

  // Negative if the command failed, or an event that it waited for did.
  cl_int status() const { return status_; }
  bool has_ended() const { return status_ <= CL_COMPLETE; }
  // These two hold still once it has ended. `failure` is empty unless its own work threw.
  const Times& times() const { return times_; }
  const std::string& failure() const { return failure_; }

  void wait() const;
  // Calls back once the status reaches `trigger` or the command fails.
  void on_status(cl_int trigger, Callback callback);
  // Ends a user event and runs what waited for it. Of several callers, only the first gets true.
  bool settle(cl_int status);

private:
  friend class Queue;
  using Ready = std::deque<std::shared_ptr<Event>>;

  struct Dependent {
    std::shared_ptr<Event> event;
    bool shares_failure; // It named this event, and does not merely come after it in a queue.
  };

  // These need the context's schedule locked.
  void follow(Event& earlier, bool shares_failure);
  void advance(cl_int status);
  void end(cl_int status, Ready& ready);

  static void run_all(Ready ready);
  void run(Ready& ready);

  std::atomic<cl_int> status_;
  Work work_;
  Times times_;
  std::string failure_;
  std::size_t blockers_ = 0;
  bool is_doomed_ = false;
  std::vector<Dependent> dependents_;
  std::vector<std::pair<cl_int, Callback>> callbacks_;
};

} // namespace clforge::device::core
