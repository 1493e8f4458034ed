#include "device/report/report.hpp"

#include "base/descriptor.hpp"
#include "base/hash.hpp"
#include "device/report/journal.hpp"
#include "device/report/sources.hpp"
#include "device/settings.hpp"

#include <fcntl.h>

#include <cstdio>
#include <mutex>
#include <set>

// src/sanitize/gdb/clforge_gdb.py has a breakpoint here. A signal would kill a child that gdb has
// left.
extern "C" [[gnu::noinline, gnu::visibility("default")]] void clforge_at_finding() {
  asm volatile("" : : : "memory");
}

namespace clforge::device::report {
namespace {

void (*stop_in_kernel)() = stop_here;

// What this process has passed on already.
class Seen {
public:
  bool is_new(std::string_view key) {
    const std::lock_guard lock(mutex_);
    return !keys_.contains(key) && keys_.emplace(key).second;
  }

private:
  std::mutex mutex_;
  std::set<std::string, std::less<>> keys_;
};

// The file is opened each time, since a program may close descriptors that it does not know. One
// appending write keeps the lines of several processes apart.
bool add_to_journal(const JournalEntry& entry) {
  static const std::string path = environment_variable(journal_variable);
  const Descriptor file(path.empty() ? -1 : ::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  if (!file)
    return false;
  const std::string line = journal_line(entry);
  return ::write(file.get(), line.data(), line.size()) == static_cast<ssize_t>(line.size());
}

} // namespace

const Checks& checks() {
  static const Checks chosen = [] {
    const std::string text = environment_variable(checks_variable);
    try {
      return Checks::parse(text);
    } catch (const Error& error) {
      throw Error(checks_variable + (" is " + in_quotes(text)))
          .because(error.message())
          .hint(error.remedy());
    }
  }();
  return chosen;
}

bool is_debugging() {
  static const bool is_set = environment_variable(debug_variable) == "1";
  return is_set;
}

bool needs_sources() {
  return checks().in_kernels() || is_debugging();
}

std::string version_suffix() {
  if (const std::string folder = environment_variable(capture_folder_variable); !folder.empty())
    return "+capture." + hash_of(folder).substr(0, 8);
  return needs_sources() ? "+checks" : "";
}

void finding(Finding finding) {
  static Seen sites;
  const bool is_first = sites.is_new(site_of(finding));
  add_excerpt(finding.location);
  for (Finding::Related& related : finding.related)
    add_excerpt(related.location);
  for (Finding::Frame& frame : finding.stack)
    add_excerpt(frame.location);
  if (add_to_journal(finding) || !is_first)
    return;
  // Only the command can name the host's frames.
  std::erase_if(finding.stack, [](const Finding::Frame& frame) { return frame.function.empty(); });
  std::fputs(finding_text(finding).c_str(), stderr);
}

void stop_in_debugger(const Finding& finding) {
  if (!is_debugging())
    return;
  Finding uncounted = finding;
  uncounted.count = 0;
  report::finding(std::move(uncounted));
  (finding.kind == "api-misuse" ? stop_here : stop_in_kernel)();
}

void stop_here() {
  clforge_at_finding();
}

void route_kernel_stops(void (*stop)()) {
  stop_in_kernel = stop;
}

void reached(const char* milestone, std::string_view subject) {
  static Seen milestones;
  if (milestones.is_new(milestone))
    add_to_journal(Milestone{milestone, std::string(subject)});
}

void kernel_checked(std::string_view name) {
  static Seen kernels;
  if (kernels.is_new(name))
    add_to_journal(Milestone{Milestone::kernel_checked, std::string(name)});
}

} // namespace clforge::device::report
