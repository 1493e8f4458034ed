#include "base/text.hpp"
#include "cli/reference/writers.hpp"
#include "support/process.hpp"

#include <fmt/core.h>

namespace clforge::cli {
namespace {

// It needs nothing of the bash-completion package, and leaves the quoting of files to Readline.
constexpr std::string_view walk = R"sh(
_clforge() {
  local path=clforge current=$2 options subcommands runs_program kind='' words=''
  local index word option='' after_dashes='' position=0
  COMPREPLY=()
  _clforge_command "$path"
  for ((index = 1; index < COMP_CWORD; index++)); do
    word=${COMP_WORDS[index]}
    if [[ $word == [=:] ]]; then
      # Bash splits `--name=value` and `ssh:host` into three words.
      [[ $option ]] || ((++index < COMP_CWORD)) || return 0
    elif [[ $option ]]; then
      option=
    elif [[ $after_dashes ]]; then
      position=$((position + 1))
    elif [[ $word == -- ]]; then
      after_dashes=1
    elif [[ $word == -* ]]; then
      _clforge_value "$path $word" && option=$word
    elif [[ " $subcommands " == *" $word "* ]]; then
      path+=" $word"
      _clforge_command "$path"
    else
      position=$((position + 1))
    fi
  done

  kind='' words=''
  if [[ $option ]]; then
    _clforge_value "$path $option"
  elif [[ $after_dashes && $runs_program == true ]]; then
    kind=command
    ((position == 0)) || kind=file
  elif [[ $current == -* && ! $after_dashes ]]; then
    words=$options
  elif [[ $subcommands ]]; then
    words=$subcommands
  elif ! _clforge_value "$path #$position" && ! _clforge_value "$path #*"; then
    words=$options
  elif [[ $kind == command ]] && ((position > 0)); then
    kind=file
  fi

  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
  [[ ${COMPREPLY[*]} != *: ]] || compopt -o nospace
  case $kind in
    file) compopt -o default ;;
    folder) compopt -o dirnames ;;
    command)
      compopt -o default
      [[ $current == */* ]] || mapfile -t COMPREPLY < <(compgen -c -- "$current")
      ;;
  esac
}

complete -F _clforge clforge
)sh";

std::string_view kind_name(Parameter::Kind kind) {
  switch (kind) {
  case Parameter::Kind::file:
    return "file";
  case Parameter::Kind::folder:
    return "folder";
  case Parameter::Kind::command:
    return "command";
  default:
    return "text";
  }
}

std::string value_case(const std::string& key, const Parameter& parameter) {
  return fmt::format("    {}) kind={} words={} ;;\n", shell_quote(key), kind_name(parameter.kind()),
                     shell_quote(join(parameter.suggestions, " ")));
}

} // namespace

std::string bash_completion(const Definition& root) {
  std::string commands;
  std::string values;
  for (const Definition* command : root.all()) {
    std::vector<std::string> subcommands;
    std::vector<std::string> options;
    subcommands.reserve(command->subcommands.size());
    for (const Definition& subcommand : command->subcommands)
      subcommands.push_back(subcommand.name);
    for (const Parameter& option : command->options)
      for (const std::string& name : option.names) {
        options.push_back(name);
        if (!option.value_name.empty())
          values += value_case(command->path + " " + name, option);
      }
    for (std::size_t i = 0; i < command->arguments.size(); ++i) {
      const Parameter& argument = command->arguments[i];
      const std::string place = argument.is_repeatable ? "*" : std::to_string(i);
      values += value_case(command->path + " #" + place, argument);
    }
    commands += fmt::format("    {}) subcommands={} options={} runs_program={} ;;\n",
                            shell_quote(command->path), shell_quote(join(subcommands, " ")),
                            shell_quote(join(options, " ")), command->runs_program());
  }
  return fmt::format("# shellcheck shell=bash disable=SC2209\n"
                     "# Written by `clforge completion bash`.\n\n"
                     "_clforge_command() {{\n  case $1 in\n{}  esac\n}}\n\n"
                     "_clforge_value() {{\n  case $1 in\n{}    *) return 1 ;;\n  esac\n}}\n{}",
                     commands, values, walk);
}

} // namespace clforge::cli
