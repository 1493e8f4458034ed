#include "cli/command_line.hpp"

#include "base/text.hpp"
#include "cli/reference/definition.hpp"
#include "support/installation.hpp"
#include "support/suggestion.hpp"
#include "support/terminal.hpp"

#include <clforge/error.hpp>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

namespace clforge::cli {
namespace {

using Words = std::vector<std::string>;
using Suggestions = std::map<const CLI::Option*, std::function<Words()>>;

template <class T>
constexpr bool is_list = false;
template <class T>
constexpr bool is_list<std::vector<T>> = true;

// Calls a positional argument what the manual page does, not by its name in the code, and keeps to
// 100 columns.
class HelpFormat final : public CLI::Formatter {
  std::string make_option_name(const CLI::Option* option, bool is_positional) const override {
    return is_positional ? option->get_option_text() : option->get_name(false, true);
  }
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_positional() ? " " : " " + option->get_option_text() + " ";
  }
  std::string make_option_desc(const CLI::Option* option) const override {
    Words lines;
    for (const std::string& word : words(option->get_description())) {
      if (!lines.empty() && get_column_width() + lines.back().size() + word.size() < 100)
        lines.back() += " " + word;
      else
        lines.push_back(word);
    }
    return join(lines, "\n");
  }
  std::string make_option_usage(const CLI::Option* option) const override {
    const std::string& text = option->get_option_text();
    return option->get_required() ? text : "[" + text + "]";
  }
};

// In reverse, as CLI11 takes them. It would make two arguments of `[a,b]`, so after `--` a word
// that starts so gets a NUL, which no real one has and `without_guard` removes.
Words guarded(Words words) {
  for (auto word = std::find(words.begin(), words.end(), "--"); word != words.end(); ++word)
    if (word->starts_with('['))
      word->push_back('\0');
  return {words.rbegin(), words.rend()};
}

std::string without_guard(const std::string& word) {
  return word.substr(0, word.find('\0'));
}

Error lacks_value(const std::string& name, const std::string& value_name) {
  return Error(in_quotes(name) + " needs a value")
      .hint(fmt::format("write `{} {}`", name, value_name));
}

template <class T>
T value_from(const std::string& word, const std::string& name) {
  if constexpr (std::is_arithmetic_v<T>) {
    double value = 0;
    if (!CLI::detail::lexical_cast(word, value) || !(value > 0 && value <= 1e6) ||
        static_cast<T>(value) != value)
      throw Error(fmt::format("`{}` does not take `{}`", name, word))
          .hint(fmt::format("give a {}number above 0 and up to 1000000",
                            std::is_integral_v<T> ? "whole " : ""));
    return static_cast<T>(value);
  } else {
    return without_guard(word);
  }
}

const CLI::App& deepest_given(const CLI::App& app) {
  return app.get_subcommands().empty() ? app : deepest_given(*app.get_subcommands().front());
}

std::string path_of(const CLI::App& app) {
  return app.get_parent() ? path_of(*app.get_parent()) + " " + app.get_name() : app.get_name();
}

std::string see_help(const CLI::App& app) {
  return fmt::format("see `{} --help`", path_of(app));
}

Words subcommands_of(const CLI::App& app) {
  Words names;
  for (const CLI::App* subcommand : app.get_subcommands({}))
    names.push_back(subcommand->get_name());
  return names;
}

Error unknown_word(const CLI::App& app, const std::string& word) {
  Words known = word.starts_with('-') ? Words() : subcommands_of(app);
  for (const CLI::Option* option : app.get_options())
    for (const std::string& name : word.starts_with('-') ? option->get_lnames() : Words())
      known.push_back("--" + name);
  const std::string near = suggestion(word, known);
  const bool runs_command = app.get_option_no_throw("command") != nullptr;
  return Error(fmt::format("`{}` does not take `{}`", path_of(app), word))
      .hint(runs_command ? "put `--` before a command that has options of its own; " + see_help(app)
            : near.ends_with('?') ? near
                                  : see_help(app));
}

// CLI11's own messages are in its terms, and name no remedy.
Error usage_error(const CLI::App& app, const CLI::ParseError& error) {
  if (const Words unknown = app.remaining(); !unknown.empty() && unknown.front() != "--")
    return unknown_word(app, unknown.front());
  for (const CLI::Option* option : app.get_options()) {
    const std::string name = option->get_name();
    const std::string& value_name = option->get_option_text();
    if (error.get_name() == "ArgumentMismatch" &&
        std::string_view(error.what()).starts_with(name + ":"))
      return contains(error.what(), "missing")
                 ? lacks_value(name, value_name)
                 : Error(fmt::format("`{}` takes only one `{}`", path_of(app), name))
                       .hint("run it once for each");
    if (error.get_name() == "RequiredError" && option->get_required() && option->empty())
      return Error(
                 fmt::format("`{}` needs `{}`", path_of(app),
                             option->get_positional() ? value_name : join({name, value_name}, " ")))
          .hint(see_help(app));
  }
  if (const Words known = subcommands_of(app); !known.empty())
    return Error(in_quotes(path_of(app)) + " needs a subcommand").hint(suggestion("", known));
  return Error(error.what()).hint(see_help(app));
}

Parameter parameter_of(const CLI::Option& option, const Suggestions& suggestions) {
  Parameter parameter{.value_name = option.get_option_text(),
                      .help = option.get_description(),
                      .is_required = option.get_required(),
                      .is_repeatable =
                          option.get_multi_option_policy() == CLI::MultiOptionPolicy::TakeAll};
  for (const std::string& name : option.get_snames())
    parameter.names.push_back("-" + name);
  for (const std::string& name : option.get_lnames())
    parameter.names.push_back("--" + name);
  if (const auto values = suggestions.find(&option); values != suggestions.end())
    parameter.suggestions = values->second();
  return parameter;
}

Definition definition_of(const CLI::App& app, const Suggestions& suggestions) {
  Definition definition = {app.get_name(), path_of(app), app.get_description(), app.get_footer()};
  for (const CLI::Option* option : app.get_options())
    (option->get_positional() ? definition.arguments : definition.options)
        .push_back(parameter_of(*option, suggestions));
  for (const CLI::App* subcommand : app.get_subcommands({}))
    definition.subcommands.push_back(definition_of(*subcommand, suggestions));
  return definition;
}

} // namespace

struct Subcommand::State {
  // With a `wanted` subcommand, all others are left out: to describe them takes longer than many
  // commands run.
  State(const Describe& describe, std::string wanted)
      : describe(describe), wanted(std::move(wanted)) {
    root.formatter(std::make_shared<HelpFormat>());
    root.set_version_flag("--version", fmt::format("clforge {}", version()));
    describe(Subcommand(&root, *this));
  }

  const Describe& describe;
  std::string wanted;
  CLI::App root{"Build, test and debug OpenCL kernels on every device.", "clforge"};
  std::vector<std::function<Exit()>> actions; // They own the options' values.
  std::function<Exit()> chosen;
  Suggestions suggestions;
  std::vector<std::pair<const CLI::Option*, const CLI::Option*>> rivals;
};

Subcommand Subcommand::add(const std::string& name, const std::string& summary) {
  if (!app_ || (app_ == &state_->root && !state_->wanted.empty() && name != state_->wanted))
    return {nullptr, *state_};
  app_->require_subcommand(1);
  return {app_->add_subcommand(name, summary)->require_subcommand(0, 1)->footer(""), *state_};
}

void Subcommand::flag(const std::string& names, bool& value, const std::string& help) {
  if (app_)
    app_->add_flag(names, value, help);
}

// The words are taken as they are: CLI11's conversions would split `[a,b]` and unquote paths.
template <class T>
void Subcommand::option(const std::string& names, T& value, const std::string& value_name,
                        const std::string& help) {
  if (!app_)
    return;
  const bool is_named = names.starts_with('-');
  const auto take = [&value, is_named, value_name,
                     name = names.substr(names.rfind(',') + 1)](const CLI::results_t& given) {
    for (const std::string& word : given) {
      // `--target "$UNSET"` must not mean the default, nor `--junit --json` a file of that name.
      if (is_named && value_name != "TEXT" && (word.empty() || word.starts_with("--")))
        throw lacks_value(name, value_name);
      if constexpr (is_list<T>)
        value.push_back(value_from<typename T::value_type>(word, name));
      else
        value = value_from<T>(word, name);
    }
    return true;
  };
  CLI::Option* added =
      app_->add_option(names, take, is_list<T> && is_named ? help + "; may be repeated" : help);
  added->option_text(value_name);
  if constexpr (is_list<T>) {
    added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    // CLI11 leaves a subcommand at `--` unless one of its arguments still lacks a value.
    if (!is_named)
      added->expected(1, CLI::detail::expected_max_vector_size)->allow_extra_args();
  }
}

template void Subcommand::option(const std::string&, std::string&, const std::string&,
                                 const std::string&);
template void Subcommand::option(const std::string&, fs::path&, const std::string&,
                                 const std::string&);
template void Subcommand::option(const std::string&, unsigned&, const std::string&,
                                 const std::string&);
template void Subcommand::option(const std::string&, double&, const std::string&,
                                 const std::string&);
template void Subcommand::option(const std::string&, std::vector<std::string>&, const std::string&,
                                 const std::string&);
template void Subcommand::option(const std::string&, std::vector<fs::path>&, const std::string&,
                                 const std::string&);

void Subcommand::choice(const std::string& name, std::string& value,
                        const std::vector<std::string>& choices, const std::string& help) {
  if (!app_)
    return;
  const auto take = [&value, choices, taker = name.starts_with('-') ? name : path_of(*app_)](
                        const CLI::results_t& given) {
    value = lower(given.back());
    if (std::find(choices.begin(), choices.end(), value) == choices.end())
      throw Error(fmt::format("`{}` does not take `{}`", taker, given.back()))
          .hint(suggestion(value, choices));
    return true;
  };
  app_->add_option(name, take, help)->option_text(join(choices, "|"));
  suggest(name, [choices] { return choices; });
}

void Subcommand::suggest(const std::string& name,
                         std::function<std::vector<std::string>()> values) {
  if (app_)
    state_->suggestions[app_->get_option(name)] = std::move(values);
}

void Subcommand::require(const std::string& name) {
  if (app_)
    app_->get_option(name)->required();
}

void Subcommand::exclude(const std::string& name, const std::string& other) {
  if (app_)
    state_->rivals.emplace_back(app_->get_option(name), app_->get_option(other));
}

void Subcommand::footer(const std::string& text) {
  if (app_)
    app_->footer(text);
}

void Subcommand::set_action(std::function<Exit()> action) {
  if (app_)
    app_->callback([state = state_, action] { state->chosen = action; });
  state_->actions.push_back(std::move(action));
}

void Subcommand::on_run_print(std::string (*write)(const Definition&)) {
  set_action([state = state_, write] {
    const State whole(state->describe, "");
    print(write(definition_of(whole.root, whole.suggestions)));
    return Exit::ok;
  });
}

Exit run_command_line(int argc, char** argv, const Describe& describe) {
  Words words(argv + 1, argv + argc);
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  auto state = std::make_unique<Subcommand::State>(describe, words.empty() ? "" : words.front());
  if (state->root.get_subcommands({}).empty() && words.front() != "--version")
    state = std::make_unique<Subcommand::State>(describe, "");
  CLI::App& root = state->root;
  if (words.empty()) {
    print_to_stderr(root.help());
    return Exit::could_not_run;
  }

  try {
    root.parse(guarded(std::move(words)));
  } catch (const CLI::CallForVersion& request) {
    print(request.what() + std::string("\n"));
    return Exit::ok;
  } catch (const CLI::Success&) {
    print(root.help());
    return Exit::ok;
  } catch (const CLI::ParseError& error) {
    throw usage_error(deepest_given(root), error);
  }
  for (const auto& [one, other] : state->rivals)
    if (!one->empty() && !other->empty())
      throw Error(fmt::format("`{}` does not go with `{}`", one->get_name(), other->get_name()))
          .hint("leave one of them out");
  return state->chosen();
}

} // namespace clforge::cli
