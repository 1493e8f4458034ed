#include "device/jit/run/team.hpp"

#include "device/report/report.hpp"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <condition_variable>
#include <csignal>
#include <deque>
#include <mutex>
#include <thread>

namespace clforge::device::jit {

class Team::Pool {
public:
  // Never destroyed, since its threads outlive `main`.
  static Pool& instance() {
    static Pool* pool = [] {
      ::pthread_atfork(nullptr, nullptr, [] { pool = new (pool) Pool; });
      return new Pool;
    }();
    return *pool;
  }

  void post(Team& team, std::size_t count) {
    const std::scoped_lock lock(mutex_);
    team.wanted_ = count;
    teams_.push_back(&team);
    call_one();
  }

  void withdraw(Team& team) {
    std::unique_lock lock(mutex_);
    std::erase(teams_, &team);
    finished_.wait(lock, [&] { return team.working_ == 0; });
  }

private:
  // Each helper calls the next, so the owner pays for one whatever the number of cores.
  void call_one() {
    if (idle_ > 0) {
      posted_.notify_one();
    } else if (started_ + 1 < core_count()) {
      sigset_t blocked;
      sigset_t before;
      ::sigfillset(&blocked);
      for (const int fault : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP})
        ::sigdelset(&blocked, fault);
      ::pthread_sigmask(SIG_SETMASK, &blocked, &before);
      // Where no thread can be had, the owner works alone.
      if (pthread_t thread; ::pthread_create(&thread, nullptr, &Pool::start, this) == 0) {
        ::pthread_detach(thread);
        ++started_;
      }
      ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
    }
  }

  static void* start(void* pool) {
    ::pthread_setname_np(::pthread_self(), "clforge-kernels");
    static_cast<Pool*>(pool)->serve();
  }

  [[noreturn]] void serve() {
    std::unique_lock lock(mutex_);
    while (true) {
      ++idle_;
      posted_.wait(lock, [&] { return !teams_.empty(); });
      --idle_;
      Team& team = *teams_.front();
      ++team.working_;
      if (--team.wanted_ == 0)
        teams_.pop_front();
      if (!teams_.empty())
        call_one();
      lock.unlock();
      team.work_();
      lock.lock();
      if (--team.working_ == 0)
        finished_.notify_all();
    }
  }

  std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable finished_;
  std::deque<Team*> teams_;
  unsigned started_ = 0;
  unsigned idle_ = 0;
};

unsigned core_count() {
  static const unsigned count = [] {
    cpu_set_t allowed;
    return ::sched_getaffinity(0, sizeof allowed, &allowed) == 0
               ? static_cast<unsigned>(CPU_COUNT(&allowed))
               : std::max(1U, std::thread::hardware_concurrency());
  }();
  return count;
}

Team::~Team() {
  if (pool_)
    pool_->withdraw(*this);
}

void Team::recruit(std::size_t count) {
  count = std::min<std::size_t>(count, core_count() - 1);
  if (pool_ || count == 0 || report::is_debugging())
    return;
  pool_ = &Pool::instance();
  pool_->post(*this, count);
}

} // namespace clforge::device::jit
