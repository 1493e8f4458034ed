#include "device/core/program.hpp"

namespace clforge::device::core {

Program::State Program::state() const {
  const std::lock_guard lock(mutex_);
  return state_;
}

std::shared_ptr<const jit::Program> Program::executable() const {
  const std::lock_guard lock(mutex_);
  const bool is_built = state_.status == CL_BUILD_SUCCESS;
  return is_built && state_.code->type() == jit::Program::Type::executable ? state_.code : nullptr;
}

Program::Obstacle Program::rebuild(const std::string& options,
                                   const std::function<jit::Outcome()>& step,
                                   jit::Outcome& outcome) {
  {
    const std::lock_guard lock(mutex_);
    if (state_.status == CL_BUILD_IN_PROGRESS)
      return Obstacle::is_building;
    if (kernel_count_ != 0)
      return Obstacle::has_kernels;
    state_ = {CL_BUILD_IN_PROGRESS, options};
  }
  try {
    outcome = step();
  } catch (const std::exception& error) {
    const std::lock_guard lock(mutex_);
    state_.status = CL_BUILD_ERROR;
    state_.log = error.what();
    throw;
  }
  const std::lock_guard lock(mutex_);
  state_ = {outcome.program ? CL_BUILD_SUCCESS : CL_BUILD_ERROR, options, outcome.log,
            outcome.program};
  return Obstacle::none;
}

} // namespace clforge::device::core
