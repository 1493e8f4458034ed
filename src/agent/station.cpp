#include "agent/station.hpp"

#include "base/text.hpp"
#include "protocol/channel.hpp"
#include "protocol/file_steps.hpp"
#include "protocol/relay.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <array>
#include <chrono>
#include <csignal>
#include <thread>

namespace clforge::agent {
namespace {

using namespace std::chrono_literals;
using protocol::Relay;
using Clock = std::chrono::steady_clock;

struct Ends {
  Ends() {
    std::array<int, 2> ends = {};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0)
      throw Error(errno_text());
    read = Descriptor(ends[0]);
    write = Descriptor(ends[1]);
  }

  Descriptor read;
  Descriptor write;
};

int wake_end = -1;
volatile std::sig_atomic_t must_leave = 0;

void on_signal(int number) {
  const int saved = errno;
  if (number != SIGCHLD)
    must_leave = 1;
  [[maybe_unused]] const auto written = ::write(wake_end, "", 1);
  errno = saved;
}

// The station has one thread, so its child may allocate.
[[noreturn]] void become(protocol::Fields request, const std::array<int, 3>& streams, int report) {
  ::setpgid(0, 0);
  for (const int number : {SIGPIPE, SIGHUP, SIGINT, SIGTERM})
    std::signal(number, SIG_DFL);
  for (int which = 0; which < 3; ++which)
    ::dup2(streams.at(which), which);
  const std::size_t first_variable = 3 + protocol::number_in(request[2]);
  std::vector<char*> words;
  for (std::size_t i = 3; i < request.size(); ++i) {
    if (i < first_variable)
      words.push_back(request[i].data());
    else if (contains(request[i], "="))
      ::putenv(request[i].data());
    else
      ::unsetenv(request[i].c_str());
  }
  words.push_back(nullptr);
  if (request[0].empty() || ::chdir(request[0].c_str()) == 0)
    ::execvp(words[0], words.data());
  const std::string cause = errno_text();
  [[maybe_unused]] const auto written = ::write(report, cause.data(), cause.size());
  ::_exit(127);
}

void touch(const fs::path& path) {
  ::utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
}

// Removes what a killed station left, and agents that are no longer used.
void sweep(const fs::path& folder) {
  std::error_code ignored;
  for (fs::directory_iterator at(folder, ignored), end; at != end; at.increment(ignored)) {
    const auto used = fs::last_write_time(*at, ignored);
    if (!ignored && used < fs::file_time_type::clock::now() - 14 * 24h)
      fs::remove_all(*at, ignored);
  }
}

class Station {
public:
  Station(const fs::path& agent, const fs::path& home, const std::string& run)
      : scratch_(home / "runs" / run),
        owner_(std::to_string(::getpid()) + " " +
               std::to_string(Clock::now().time_since_epoch().count())) {
    wake_end = wake_.write.get();
    ::fcntl(wake_end, F_SETFL, O_NONBLOCK);
    std::signal(SIGPIPE, SIG_IGN);
    for (const int number : {SIGCHLD, SIGHUP, SIGINT, SIGTERM})
      std::signal(number, on_signal);
    fs::create_directories(scratch_);
    write_file(scratch_ / "owner", owner_);
    touch(agent.parent_path());
    sweep(home / "runs");
    sweep(home / "kept");

    cpu_set_t cores;
    protocol::Fields hello = {
        protocol::signature_of(agent), home,
        std::to_string(::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1)};
    for (char** entry = environ; *entry; ++entry)
      hello.emplace_back(*entry);
    relay_.send(Relay::Kind::hello, 0, protocol::pack(hello));
  }
  Station(const Station&) = delete;
  Station& operator=(const Station&) = delete;

  // The file server ignores SIGTERM, and so can finish the request that it has.
  ~Station() {
    for (const auto& [number, id] : children_) {
      relay_.drop_stream(Relay::stream_of(number, 0));
      ::kill(-id, SIGTERM);
    }
    for (const auto limit = Clock::now() + 2s; reap(), !children_.empty() && Clock::now() < limit;)
      std::this_thread::sleep_for(1ms);
    for (const auto& [number, id] : children_)
      ::kill(-id, SIGKILL);
    // After a lost connection, the next station of this run may have taken the folder over.
    std::error_code ignored;
    if (is_file(scratch_ / "owner") && read_file(scratch_ / "owner") == owner_)
      fs::remove_all(scratch_, ignored);
  }

  void serve() {
    const auto handle = [this](Relay::Kind kind, std::uint32_t number, std::string_view body) {
      if (kind == Relay::Kind::start)
        relay_.send(Relay::Kind::started, number, start(number, protocol::unpack(body, 4)));
      else if (kind != Relay::Kind::kill)
        throw protocol::damaged_frame("its kind is unknown");
      else if (const auto child = children_.find(number); child != children_.end())
        ::kill(-child->second, SIGKILL);
    };
    for (auto beat = Clock::now();
         !must_leave && relay_.step(wake_.read, 1000, handle) != Relay::Link::closed;) {
      reap();
      if (Clock::now() > beat + 3s) {
        beat = Clock::now();
        relay_.send(Relay::Kind::beat, 0);
        touch(scratch_);
      }
    }
  }

private:
  // Says why, if it fails.
  std::string start(std::uint32_t number, protocol::Fields request) try {
    const bool merges = request[1] == "1";
    std::array<Ends, 4> pipes;
    auto& [input, output, errors, report] = pipes;
    const pid_t id = ::fork();
    if (id == 0)
      become(std::move(request),
             {input.read.get(), output.write.get(), (merges ? output : errors).write.get()},
             report.write.get());
    if (id < 0)
      return errno_text();
    report.write.close();
    std::array<char, 256> cause;
    if (const ssize_t got = TEMP_FAILURE_RETRY(::read(report.read.get(), cause.data(), 256));
        got > 0) {
      TEMP_FAILURE_RETRY(::waitpid(id, nullptr, 0));
      return {cause.data(), static_cast<std::size_t>(got)};
    }
    children_[number] = id;
    ::fcntl(input.write.get(), F_SETFL, O_NONBLOCK);
    relay_.receive_stream(Relay::stream_of(number, 0), std::move(input.write));
    relay_.send_stream(Relay::stream_of(number, 1), std::move(output.read));
    relay_.send_stream(Relay::stream_of(number, 2), std::move(errors.read));
    return "";
  } catch (const Error& error) {
    return error.message();
  }

  // A child stays unreaped until its group is killed, so that its id cannot be another's by then.
  void reap() {
    std::erase_if(children_, [this](const auto& child) {
      const auto [number, id] = child;
      siginfo_t info = {};
      if (::waitid(P_PID, id, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0)
        return false;
      ::kill(-id, SIGKILL);
      ::waitpid(id, nullptr, 0);
      for (const int which : {2, 1, 0})
        relay_.finish_stream(Relay::stream_of(number, which));
      const bool exited = info.si_code == CLD_EXITED;
      relay_.send(Relay::Kind::ended, number,
                  protocol::pack({std::to_string(exited ? info.si_status : 0),
                                  std::to_string(exited ? 0 : info.si_status)}));
      return true;
    });
  }

  fs::path scratch_;
  std::string owner_;
  Ends wake_;
  Relay relay_{Descriptor(STDIN_FILENO), Descriptor(STDOUT_FILENO)};
  std::map<std::uint32_t, pid_t> children_;
};

} // namespace

int run_station(const fs::path& agent, const fs::path& home, const std::string& run) {
  Station(agent, fs::absolute(home).lexically_normal(), run).serve();
  return 0;
}

} // namespace clforge::agent
