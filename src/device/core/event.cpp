#include "device/core/event.hpp"

#include "device/core/callback_thread.hpp"
#include "device/core/queue.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace clforge::device::core {

std::uint64_t now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

Event::Event(std::shared_ptr<Context> context)
    : Object(std::move(context)), type(CL_COMMAND_USER), status_(CL_SUBMITTED) {}

Event::Event(std::shared_ptr<Queue> queue, cl_command_type type, Work work)
    : Object(queue->context()), queue(std::move(queue)), type(type), status_(CL_QUEUED),
      work_(std::move(work)), times_{.queued = now()} {}

void Event::wait() const {
  std::unique_lock lock(context()->schedule_);
  context()->event_ended_.wait(lock, [&] { return has_ended(); });
}

void Event::on_status(cl_int trigger, Callback callback) {
  const std::lock_guard lock(context()->schedule_);
  callbacks_.emplace_back(trigger, std::move(callback));
  advance(status_);
}

bool Event::settle(cl_int status) {
  Ready ready;
  {
    const std::lock_guard lock(context()->schedule_);
    if (has_ended())
      return false;
    end(status, ready);
  }
  run_all(std::move(ready));
  return true;
}

void Event::follow(Event& earlier, bool shares_failure) {
  if (earlier.has_ended()) {
    is_doomed_ |= shares_failure && earlier.status_ < 0;
    return;
  }
  earlier.dependents_.push_back({shared_from_this(), shares_failure});
  ++blockers_;
}

// Statuses count down, from CL_QUEUED to CL_COMPLETE and then the errors.
void Event::advance(cl_int status) {
  status_ = status;
  for (const cl_int trigger : {CL_SUBMITTED, CL_RUNNING, CL_COMPLETE})
    for (auto& [wanted, callback] : callbacks_)
      if (wanted == trigger && status <= trigger)
        post_callback([alive = shared_from_this(), callback = std::move(callback),
                       told = status < 0 ? status : trigger] { callback(told); });
  std::erase_if(callbacks_, [&](const auto& entry) { return status <= entry.first; });
}

void Event::end(cl_int status, Ready& ready) {
  advance(status);
  for (Dependent& dependent : std::exchange(dependents_, {})) {
    dependent.event->is_doomed_ |= dependent.shares_failure && status < 0;
    if (--dependent.event->blockers_ == 0)
      ready.push_back(std::move(dependent.event));
  }
  context()->event_ended_.notify_all();
}

void Event::run_all(Ready ready) {
  for (; !ready.empty(); ready.pop_front())
    ready.front()->run(ready);
}

void Event::run(Ready& ready) {
  cl_int status = is_doomed_ ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : CL_COMPLETE;
  times_.submitted = times_.started = now();
  if (work_ && !is_doomed_) {
    {
      const std::lock_guard lock(context()->schedule_);
      advance(CL_RUNNING);
    }
    try {
      work_();
    } catch (const std::bad_alloc&) {
      status = CL_OUT_OF_HOST_MEMORY;
      failure_ = "out of memory";
    } catch (const std::exception& error) {
      status = CL_OUT_OF_RESOURCES;
      failure_ = error.what();
    }
  }
  times_.ended = now();
  work_ = nullptr; // Whoever sees the command end finds its objects let go.

  const std::lock_guard lock(context()->schedule_);
  queue->forget(*this);
  end(status, ready);
}

} // namespace clforge::device::core
