#include "support/interrupt.hpp"

#include <sys/prctl.h>

#include <csignal>
#include <thread>

namespace clforge {
namespace {

struct Registry {
  std::recursive_mutex mutex;
  std::list<std::function<void()>> actions;
  std::function<void(int, bool)> diversion;
};

// Never destroyed: a signal may come while the process exits.
Registry& registry() {
  static auto* const instance = new Registry;
  return *instance;
}

void await_interrupt(sigset_t signals) {
  for (siginfo_t info = {};;) {
    if (::sigwaitinfo(&signals, &info) < 0)
      continue;
    const auto lock = hold_interrupts();
    if (!registry().diversion)
      end_by_signal(info.si_signo);
    registry().diversion(info.si_signo, info.si_code == SI_KERNEL);
  }
}

} // namespace

void handle_interrupts() {
  sigset_t signals;
  ::sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    // `nohup` leaves SIGHUP ignored, and that stays so.
    if (std::signal(number, SIG_DFL) == SIG_IGN && number == SIGHUP)
      std::signal(number, SIG_IGN);
    else
      ::sigaddset(&signals, number);
  }
  ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  // A child that dies must show as a failed write, not end the command.
  std::signal(SIGPIPE, SIG_IGN);
  std::thread(await_interrupt, signals).detach();
}

std::unique_lock<std::recursive_mutex> hold_interrupts() {
  return std::unique_lock(registry().mutex);
}

void end_by_signal(int signal) {
  const auto lock = hold_interrupts();
  for (const auto& action : registry().actions)
    action();
  ::prctl(PR_SET_DUMPABLE, 0);
  std::signal(signal, SIG_DFL);
  sigset_t only;
  ::sigemptyset(&only);
  ::sigaddset(&only, signal);
  ::pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(signal);
  std::_Exit(128 + signal);
}

InterruptDiversion::InterruptDiversion(std::function<void(int, bool)> handler) {
  const auto lock = hold_interrupts();
  registry().diversion = std::move(handler);
}

InterruptDiversion::~InterruptDiversion() {
  const auto lock = hold_interrupts();
  registry().diversion = nullptr;
}

InterruptAction::InterruptAction(std::function<void()> action) {
  const auto lock = hold_interrupts();
  place_ = registry().actions.insert(registry().actions.begin(), std::move(action));
}

InterruptAction::~InterruptAction() {
  const auto lock = hold_interrupts();
  registry().actions.erase(place_);
}

ScratchFolder::ScratchFolder(const fs::path& parent) {
  const auto lock = hold_interrupts();
  path_ = folder_.emplace(parent).path();
  removal_.emplace([this] {
    // Other threads go on meanwhile, and may be adding to it or removing it.
    std::error_code failure;
    for (int attempts = 0; attempts < 100 && fs::exists(path_, failure); ++attempts)
      fs::remove_all(path_, failure);
  });
}

} // namespace clforge
