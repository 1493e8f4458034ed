#pragma once

#include "base/temp_folder.hpp"

#include <functional>
#include <list>
#include <mutex>
#include <optional>

namespace clforge {

// Makes Ctrl-C, SIGTERM and SIGHUP run every live `InterruptAction`, newest first, and then end
// the process by that signal. Call it first in `main`, before any thread starts.
void handle_interrupts();

// While it is held no action runs; once actions have begun it can never be taken again. So a
// thread that holds it can start something and register the undoing as one step.
std::unique_lock<std::recursive_mutex> hold_interrupts();

// Something to undo if the process is interrupted while this object lives.
class InterruptAction {
public:
  explicit InterruptAction(std::function<void()> action);
  InterruptAction(const InterruptAction&) = delete;
  InterruptAction& operator=(const InterruptAction&) = delete;
  ~InterruptAction();

private:
  std::list<std::function<void()>>::iterator place_;
};

// While it lives an interrupt ends nothing, and `handler` gets it. `is_from_terminal` says that the
// whole foreground group got it too. One may exist at a time.
class InterruptDiversion {
public:
  explicit InterruptDiversion(std::function<void(int signal, bool is_from_terminal)> handler);
  InterruptDiversion(const InterruptDiversion&) = delete;
  InterruptDiversion& operator=(const InterruptDiversion&) = delete;
  ~InterruptDiversion();
};

// Ends this process as a child was ended, without a core dump of its own.
[[noreturn]] void end_by_signal(int signal);

// A temporary folder that an interrupt removes too.
class ScratchFolder {
public:
  explicit ScratchFolder(const fs::path& parent = fs::temp_directory_path());

  const fs::path& path() const { return path_; }

private:
  fs::path path_;
  std::optional<InterruptAction> removal_; // It outlives the folder, which may take long to go.
  std::optional<TempFolder> folder_;
};

} // namespace clforge
