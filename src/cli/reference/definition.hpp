#pragma once

#include <string>
#include <vector>

// The command line as plain data, from which shell completion and the manual page are written.
namespace clforge::cli {

// An option or a positional argument.
struct Parameter {
  // What a shell can offer for its value, beside `suggestions`.
  enum class Kind { text, file, folder, command };

  std::vector<std::string> names; // "-j" and "--jobs"; none if it is positional.
  std::string value_name;         // Empty for a flag.
  std::string help;
  std::vector<std::string> suggestions;
  bool is_required = false;
  bool is_repeatable = false;

  // By the words in `value_name`: FILE and PATH, DIR and FOLDER, PROGRAM and COMMAND.
  Kind kind() const;
};

struct Definition {
  std::string name; // "install".
  std::string path; // "clforge sdk install".
  std::string summary;
  std::string footer;
  std::vector<Parameter> options;
  std::vector<Parameter> arguments;
  std::vector<Definition> subcommands;

  // Whether the words after `--` are another program and its arguments.
  bool runs_program() const;
  // Itself and all below it, in the order of the help.
  std::vector<const Definition*> all() const;
};

} // namespace clforge::cli
