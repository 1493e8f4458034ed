#include "base/text.hpp"
#include "cli/reference/writers.hpp"

#include <fmt/core.h>

namespace clforge::cli {
namespace {

// `__clforge_at PATH` succeeds if PATH is the subcommand that has been typed.
constexpr std::string_view helpers = R"sh(
function __clforge_at
    set -l path clforge
    for word in (commandline -opc)[2..-1]
        contains -- "$path $word" $__clforge_paths; and set path "$path $word"
    end
    test "$path" = "$argv"
end

function __clforge_after_dashes
    set -l words (commandline -opc)
    set -l dashes (contains -i -- -- $words); or return
    set -e words[1..$dashes]
    complete -C (string join ' ' -- (string escape -- $words) (commandline -ct))
end

complete -c clforge -e
complete -c clforge -f
)sh";

std::string value_text(const Parameter& parameter) {
  std::string values = join(parameter.suggestions, " ");
  if (parameter.kind() == Parameter::Kind::folder)
    values += " (__fish_complete_directories (commandline -ct | string replace -r '^--[^=]*=' ''))";
  if (parameter.kind() == Parameter::Kind::command && !parameter.names.empty())
    values += " (__fish_complete_command)";
  const bool has_files =
      parameter.kind() == Parameter::Kind::file || parameter.kind() == Parameter::Kind::command;
  return (has_files ? " -F" : " -f") + (values.empty() ? "" : " -a " + fish_quote(values));
}

std::string lines_of(const Definition& command) {
  const std::string start = "complete -c clforge -n " + fish_quote("__clforge_at " + command.path);
  std::string text = "\n";
  for (const Definition& subcommand : command.subcommands)
    text += fmt::format("{} -a {} -d {}\n", start, subcommand.name, fish_quote(subcommand.summary));
  for (const Parameter& option : command.options) {
    text += start;
    for (const std::string& name : option.names)
      text += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    if (!option.value_name.empty())
      text += " -r" + value_text(option);
    text += " -d " + fish_quote(option.help) + "\n";
  }
  for (const Parameter& argument : command.arguments)
    text += start + value_text(argument) + "\n";
  if (command.runs_program())
    text += start + " -a '(__clforge_after_dashes)'\n";
  return text;
}

} // namespace

std::string fish_quote(std::string_view text) {
  return "'" + replace_all(replace_all(text, "\\", "\\\\"), "'", "\\'") + "'";
}

std::string fish_completion(const Definition& root) {
  std::string paths;
  std::string lines;
  for (const Definition* command : root.all()) {
    paths += " " + fish_quote(command->path);
    lines += lines_of(*command);
  }
  return fmt::format("# Written by `clforge completion fish`.\n\nset -g __clforge_paths{}\n{}{}",
                     paths, helpers, lines);
}

} // namespace clforge::cli
