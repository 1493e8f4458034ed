#include "device/core/queue.hpp"

#include <utility>

namespace clforge::device::core {

void Queue::submit(const std::shared_ptr<Event>& command,
                   std::span<const std::shared_ptr<Event>> wait_list) {
  const bool in_order = !(flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const bool is_barrier = command->type == CL_COMMAND_BARRIER;
  {
    const std::lock_guard lock(context()->schedule_);
    for (const auto& event : wait_list)
      command->follow(*event, true);
    if (!in_order && wait_list.empty() && (is_barrier || command->type == CL_COMMAND_MARKER))
      for (const auto& entry : pending_)
        command->follow(*entry.second.event, false);
    else if (gate_)
      command->follow(*gate_, false);

    const bool is_late = command->blockers_ != 0;
    pending_[command.get()] = {command, is_late};
    if (in_order || is_barrier)
      gate_ = command.get();
    if (is_late)
      return;
  }
  Event::run_all({command});
}

void Queue::finish() {
  std::vector<std::shared_ptr<Event>> commands;
  {
    const std::lock_guard lock(context()->schedule_);
    commands.reserve(pending_.size());
    for (const auto& entry : pending_)
      commands.push_back(entry.second.event);
  }
  for (const auto& command : commands)
    command->wait();
}

std::string Queue::take_late_failure() {
  const std::lock_guard lock(context()->schedule_);
  return std::exchange(late_failure_, {});
}

void Queue::forget(const Event& ended) {
  if (pending_.extract(&ended).mapped().is_late && late_failure_.empty())
    late_failure_ = ended.failure();
  if (gate_ == &ended)
    gate_ = nullptr;
}

} // namespace clforge::device::core
