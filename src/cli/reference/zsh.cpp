#include "base/text.hpp"
#include "cli/reference/writers.hpp"
#include "support/process.hpp"

#include <fmt/core.h>

namespace clforge::cli {
namespace {

// Text within a specification of `_arguments`.
std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (contains("\\[]:", {&c, 1}))
      result += '\\';
    result += c;
  }
  return result;
}

std::string function_name(const Definition& command) {
  return "_" + replace_all(command.path, " ", "_");
}

// ":MESSAGE:ACTION".
std::string value_text(const Parameter& parameter) {
  const Parameter::Kind kind = parameter.kind();
  std::string action = kind == Parameter::Kind::file      ? "_files"
                       : kind == Parameter::Kind::folder  ? "_files -/"
                       : kind == Parameter::Kind::command ? "_command_names -e"
                                                          : "";
  if (!parameter.suggestions.empty())
    action = fmt::format("{{compadd -- {}{}}}", escaped(join(parameter.suggestions, " ")),
                         action.empty() ? "" : " || " + action);
  return fmt::format(":{}:{}", escaped(parameter.value_name), action.empty() ? " " : action);
}

std::vector<std::string> specifications(const Definition& command) {
  std::vector<std::string> all;
  for (const Parameter& option : command.options)
    for (const std::string& name : option.names) {
      const bool has_value = !option.value_name.empty();
      const char* joint = name.starts_with("--") ? "=" : "+";
      all.push_back(fmt::format(
          "{}{}{}[{}]{}", option.is_repeatable ? "*" : "(" + join(option.names, " ") + ")", name,
          has_value ? joint : "", escaped(option.help), has_value ? value_text(option) : ""));
    }
  for (const Parameter& argument : command.arguments)
    all.push_back((argument.is_repeatable ? "*" : "") + value_text(argument));
  if (command.runs_program() && command.arguments.back().kind() == Parameter::Kind::command)
    all.back() = "*::command:_normal";
  if (!command.subcommands.empty())
    all.insert(all.end(), {":command:->name", "*::argument:->rest"});
  return all;
}

std::string function_text(const Definition& command) {
  std::string text = function_name(command) + "() {\n";
  if (command.runs_program())
    text += "  local dashes=${words[(i)--]}\n"
            "  if ((dashes < CURRENT)); then\n"
            "    shift dashes words\n"
            "    ((CURRENT -= dashes))\n"
            "    _normal\n"
            "    return\n"
            "  fi\n";
  text += "  local context state state_descr line\n  local -A opt_args\n  _arguments -S";
  for (const std::string& specification : specifications(command))
    text += " \\\n    " + shell_quote(specification);
  if (command.subcommands.empty())
    return text + "\n}\n\n";

  text += " && return\n  local -a subcommands=(\n";
  for (const Definition& subcommand : command.subcommands)
    text += fmt::format("    {}\n", shell_quote(subcommand.name + ":" + subcommand.summary));
  return text + fmt::format("  )\n"
                            "  case $state in\n"
                            "    name) _describe command subcommands ;;\n"
                            "    rest) (($+functions[{0}_$words[1]])) && {0}_$words[1] ;;\n"
                            "  esac\n"
                            "}}\n\n",
                            function_name(command));
}

} // namespace

std::string zsh_completion(const Definition& root) {
  std::string text = "#compdef clforge\n# Written by `clforge completion zsh`.\n\n";
  for (const Definition* command : root.all())
    text += function_text(*command);
  return text + "if [[ $funcstack[1] == _clforge ]]; then\n"
                "  _clforge \"$@\"\n"
                "else\n"
                "  compdef _clforge clforge\n"
                "fi\n";
}

} // namespace clforge::cli
