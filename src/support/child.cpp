#include "support/child.hpp"

namespace clforge {
namespace {

class LocalChild final : public Child {
public:
  LocalChild(const Command& command, const SpawnOptions& options) : process_(command, options) {}

  bool wait_until(Clock::time_point deadline) const override {
    return process_.wait_until(deadline);
  }
  ExitStatus finish() override { return process_.finish(); }

private:
  Process process_;
};

} // namespace

std::unique_ptr<Child> start_here(const Command& command, const SpawnOptions& options) {
  return std::make_unique<LocalChild>(command, options);
}

} // namespace clforge
