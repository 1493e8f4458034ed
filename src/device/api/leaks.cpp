#include "device/api/leaks.hpp"

#include "device/api/call.hpp"
#include "device/report/host_stack.hpp"
#include "device/report/report.hpp"

#include <unistd.h>

#include <cstdlib>
#include <map>
#include <unordered_map>

namespace clforge::device::api {
namespace {

struct Origin {
  std::string_view noun;
  std::string_view function;
  report::HostStack stack;
  pid_t process; // What a child of `fork` inherits is its parent's to release.

  auto operator<=>(const Origin&) const = default;
};

struct Held {
  std::mutex mutex;
  std::map<Origin, std::uint64_t> counts;
  std::unordered_map<const void*, std::uint64_t*> objects;
};

Held& held() {
  static Held instance;
  return instance;
}

std::string release_function(std::string_view noun) {
  if (noun == "command-queue" || noun == "memory object")
    return noun == "command-queue" ? "clReleaseCommandQueue" : "clReleaseMemObject";
  return fmt::format("clRelease{:c}{}", std::toupper(noun.front()), noun.substr(1));
}

// A program that gives up is not expected to tidy up first.
void report_leaks(int status, void* /*unused*/) {
  const std::unique_lock lock(held().mutex, std::try_to_lock); // A fork may have copied it locked.
  if (status != 0 || !lock)
    return;
  for (const auto& [origin, count] : held().counts) {
    if (count == 0 || origin.process != ::getpid())
      continue;
    Finding finding = {
        .kind = "leak",
        .message = fmt::format("the {} from {} is never released", origin.noun, origin.function),
        .rule = std::string(origin.function),
        .hint = fmt::format("call {} once for this call, and once for each retain",
                            release_function(origin.noun)),
        .count = count};
    origin.stack.locate(finding);
    report::finding(std::move(finding));
  }
}

// Other libraries' destructors may still release objects. A handler that is added while the process
// exits runs after all of them.
[[gnu::destructor]] void report_leaks_last() {
  ::on_exit(report_leaks, nullptr);
}

} // namespace

void note_held(const void* handle, const char* noun) {
  if (!report::checks().leaks)
    return;
  const Origin origin = {noun, Call::current_function(), report::HostStack::here(), ::getpid()};
  const std::lock_guard lock(held().mutex);
  ++*(held().objects[handle] = &held().counts[origin]);
}

void note_released(const void* handle) {
  if (!report::checks().leaks)
    return;
  const std::lock_guard lock(held().mutex);
  if (const auto object = held().objects.extract(handle))
    --*object.mapped();
}

} // namespace clforge::device::api
