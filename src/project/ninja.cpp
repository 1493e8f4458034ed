#include "project/ninja.hpp"

#include "base/text.hpp"
#include "support/run.hpp"
#include "support/terminal.hpp"

#include <clforge/error.hpp>

#include <array>
#include <csignal>

namespace clforge {
namespace {

constexpr std::string_view status_mark = "\x1f";

// Tells Ninja's own lines from those of the commands that it runs.
class OutputFilter {
public:
  void take(std::string_view line) {
    if (std::exchange(command_follows_, false))
      return;
    if (line.starts_with(status_mark)) {
      progress_.show(line.substr(status_mark.size()));
      runs_cmake_ = contains(line, "Re-running CMake") || contains(line, "Re-checking globbed");
      return;
    }
    command_follows_ = line.starts_with("FAILED: ") || line.starts_with("\x1b[31mFAILED: ");
    if (!is_chatter(line))
      print_to_stderr(std::string(line) + "\n");
  }

private:
  bool is_chatter(std::string_view line) const {
    return (runs_cmake_ && line.starts_with("-- ")) || line.starts_with("ninja: no work to do") ||
           line.starts_with("ninja: build stopped: subcommand failed");
  }

  ProgressLine progress_;
  bool command_follows_ = false;
  bool runs_cmake_ = false;
};

void for_each_line(const Descriptor& source, const std::function<void(std::string_view)>& action) {
  std::string pending;
  std::array<char, 16384> block;
  for (ssize_t got; (got = TEMP_FAILURE_RETRY(::read(source.get(), &block, block.size()))) > 0;)
    for (const char c : std::string_view(block.data(), got)) {
      if (c == '\n')
        action(std::exchange(pending, {}));
      else
        pending += c;
    }
  if (!pending.empty())
    action(pending);
}

} // namespace

bool run_ninja(const fs::path& folder, const NinjaOptions& options) {
  Command command = {{"ninja"}, folder};
  if (options.jobs != 0)
    command.words.push_back("-j" + std::to_string(options.jobs));
  if (options.verbose)
    command.words.emplace_back("-v");
  else
    command.variables["NINJA_STATUS"] = std::string(status_mark) + "[%f/%t] ";
  command.words.insert(command.words.end(), options.words.begin(), options.words.end());
  command.variables["CLICOLOR_FORCE"] = uses_colour(stderr) ? "1" : "0";

  Pipe output;
  Process ninja(
      command,
      {.output = output.write_end.get(), .errors = output.write_end.get(), .may_prompt = true});
  output.write_end.close();
  {
    // Each compiler has a process group of its own, which only Ninja knows.
    const InterruptAction stop_compilers([&] {
      ::kill(ninja.id(), SIGTERM);
      ninja.wait_until(Clock::now() + std::chrono::seconds(5));
    });
    OutputFilter filter;
    for_each_line(output.read_end, [&](std::string_view line) {
      if (options.verbose)
        print_to_stderr(std::string(line) + "\n");
      else
        filter.take(line);
    });
    ninja.wait_until(Clock::time_point::max());
  }
  return ninja.finish().ok();
}

std::set<fs::path> included_files(const fs::path& folder) {
  const RunResult listing = run({{"ninja", "-t", "deps"}, folder});
  if (!listing.ok())
    throw Error("cannot learn which headers the build used").because(listing.errors);
  std::set<fs::path> files;
  for (const std::string_view line : split(listing.output, '\n'))
    if (line.starts_with(' '))
      files.insert(folder / trim(line));
  return files;
}

} // namespace clforge
