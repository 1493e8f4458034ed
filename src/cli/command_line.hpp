#pragma once

#include "base/files.hpp"

#include <functional>
#include <memory>
#include <vector>

namespace CLI {
class App;
}

namespace clforge::cli {

struct Definition;
class Subcommand;

enum class Exit { ok = 0, faults_found = 1, could_not_run = 2 };

using Describe = std::function<void(Subcommand root)>;

// The command, or one of its subcommands, while it is being described. It wraps CLI11, whose
// header costs each file that includes it ten seconds to compile.
//
// `names` is "-j,--jobs". A name without a dash makes a positional argument. Shells complete a
// value as a file, folder or program if its `value_name` says so (reference/definition.hpp).
class Subcommand {
public:
  Subcommand add(const std::string& name, const std::string& summary);

  void flag(const std::string& names, bool& value, const std::string& help);

  // T is std::string, fs::path, unsigned or double (both above zero), or a vector of one of the
  // first two. A vector option takes one value each time it is given. An option's value may be
  // empty or start with `--` only if its `value_name` is TEXT.
  template <class T>
  void option(const std::string& names, T& value, const std::string& value_name,
              const std::string& help);

  // An option that takes one of `choices`.
  void choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
              const std::string& help);

  // Makes an option that was added before mandatory.
  void require(const std::string& name);

  // Refuses two options, which were added before, in one line.
  void exclude(const std::string& name, const std::string& other);

  // Values that shells offer for an option that was added before. Others are taken too.
  void suggest(const std::string& name, std::function<std::vector<std::string>()> values);

  // Text to end the help with, such as examples.
  void footer(const std::string& text);

  // Storage for the options' values, and what to do with them once the whole line has parsed.
  template <class Options>
  Options& on_run(Exit (*action)(const Options&)) {
    const auto options = std::make_shared<Options>();
    set_action([options, action] { return action(*options); });
    return *options;
  }

  // Makes this subcommand print what `write` makes of the whole command line's definition.
  void on_run_print(std::string (*write)(const Definition&));

private:
  struct State;
  friend Exit run_command_line(int, char**, const Describe&);
  Subcommand(CLI::App* app, State& state) : app_(app), state_(&state) {}
  void set_action(std::function<Exit()> action);

  CLI::App* app_; // Null for a subcommand that this line has no use for.
  State* state_;
};

// Parses the line that `describe` defines and runs the subcommand that it names.
Exit run_command_line(int argc, char** argv, const Describe& describe);

} // namespace clforge::cli
