#include "cli/reference/definition.hpp"

#include "base/text.hpp"

namespace clforge::cli {

Parameter::Kind Parameter::kind() const {
  if (contains(value_name, "="))
    return Kind::text;
  if (contains(value_name, "FILE") || contains(value_name, "PATH") ||
      contains(value_name, "-- ARG"))
    return Kind::file;
  if (contains(value_name, "DIR") || contains(value_name, "FOLDER"))
    return Kind::folder;
  if (contains(value_name, "PROGRAM") || contains(value_name, "COMMAND"))
    return Kind::command;
  return Kind::text;
}

bool Definition::runs_program() const {
  return !arguments.empty() && (contains(arguments.back().value_name, "-- PROGRAM") ||
                                contains(arguments.back().value_name, "-- COMMAND"));
}

std::vector<const Definition*> Definition::all() const {
  std::vector<const Definition*> found = {this};
  for (const Definition& subcommand : subcommands)
    for (const Definition* below : subcommand.all())
      found.push_back(below);
  return found;
}

} // namespace clforge::cli
