#include "cli/command_line.hpp"

#include "cli/reference/definition.hpp"
#include "support/installation.hpp"
#include "support/suggestion.hpp"
#include "support/terminal.hpp"

#include <clforge/error.hpp>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

namespace clforge::cli {
namespace {

template <class T>
constexpr bool is_list = false;
template <class T>
constexpr bool is_list<std::vector<T>> = true;

std::string above_zero(const std::string& text) {
  double value = 0;
  return CLI::detail::lexical_cast(text, value) && value > 0 && value <= 1e6
             ? ""
             : fmt::format("`{}` is not a number above 0 and up to 1000000", text);
}

// In reverse, as CLI11 takes them. It would make two arguments of `[a,b]`, so after `--` a word
// that starts so gets a NUL, which no real one has and `without_guard` removes.
std::vector<std::string> guarded_words(int argc, char** argv) {
  std::vector<std::string> words(argv + 1, argv + argc);
  for (auto word = std::find(words.begin(), words.end(), "--"); word != words.end(); ++word)
    if (word->starts_with('['))
      word->push_back('\0');
  return {words.rbegin(), words.rend()};
}

std::string without_guard(const std::string& word) {
  return word.substr(0, word.find('\0'));
}

Error usage_error(const CLI::App& root, const CLI::ParseError& error) {
  const CLI::App* app = &root;
  std::string path = root.get_name();
  while (!app->get_subcommands().empty()) {
    app = app->get_subcommands().front();
    path += " " + app->get_name();
  }
  const std::vector<std::string> unknown = app->remaining();
  if (unknown.empty())
    return Error(error.what()).hint(fmt::format("see `{} --help`", path));

  std::vector<std::string> known;
  for (const CLI::App* subcommand : app->get_subcommands({}))
    known.push_back(subcommand->get_name());
  for (const CLI::Option* option : app->get_options())
    for (const std::string& name : option->get_lnames())
      known.push_back("--" + name);
  const bool runs_command = app->get_option_no_throw("command") != nullptr;
  return Error(fmt::format("`{}` does not take `{}`", path, unknown.front()))
      .hint(runs_command ? "put `--` before a command that has options of its own"
                         : suggestion(unknown.front(), known));
}

using Suggestions = std::map<const CLI::Option*, std::function<std::vector<std::string>()>>;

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

Definition definition_of(const CLI::App& app, const std::string& path,
                         const Suggestions& suggestions) {
  Definition definition = {app.get_name(), path, app.get_description(), app.get_footer()};
  for (const CLI::Option* option : app.get_options())
    (option->get_positional() ? definition.arguments : definition.options)
        .push_back(parameter_of(*option, suggestions));
  for (const CLI::App* subcommand : app.get_subcommands({}))
    definition.subcommands.push_back(
        definition_of(*subcommand, path + " " + subcommand->get_name(), suggestions));
  return definition;
}

} // namespace

struct Subcommand::State {
  const CLI::App& root;
  std::function<Exit()> chosen;
  Suggestions suggestions;
};

Subcommand Subcommand::add(const std::string& name, const std::string& summary) {
  app_->require_subcommand(1);
  return {*app_->add_subcommand(name, summary)->require_subcommand(0, 1)->footer(""), *state_};
}

void Subcommand::flag(const std::string& names, bool& value, const std::string& help) {
  app_->add_flag(names, value, help);
}

template <class T>
void Subcommand::option(const std::string& names, T& value, const std::string& value_name,
                        const std::string& help) {
  CLI::Option* added = nullptr;
  if constexpr (std::is_arithmetic_v<T>) {
    added = app_->add_option(names, value, help)->check(above_zero);
  } else {
    // The words are taken as they are: CLI11's conversions would split `[a,b]` and unquote paths.
    added = app_->add_option(
        names,
        [&value](const CLI::results_t& given) {
          if constexpr (is_list<T>) {
            value.resize(given.size());
            std::transform(given.begin(), given.end(), value.begin(), without_guard);
          } else {
            value = without_guard(given.back());
          }
          return true;
        },
        help);
    if constexpr (is_list<T>) {
      added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
      // CLI11 leaves a subcommand at `--` unless one of its arguments still lacks a value.
      if (added->get_positional())
        added->expected(1, CLI::detail::expected_max_vector_size)->allow_extra_args();
    }
  }
  added->option_text(value_name);
  if (value_name == "SELECTOR")
    state_->suggestions[added] = [] {
      return std::vector<std::string>{"builtin", "cpu", "gpu", "accelerator"};
    };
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

void Subcommand::choice(const std::string& names, std::string& value,
                        const std::vector<std::string>& choices, const std::string& help) {
  app_->add_option(names, value, help)
      ->check(CLI::IsMember(choices))
      ->option_text(CLI::detail::join(choices, "|"));
  suggest(names.substr(0, names.find(',')), [choices] { return choices; });
}

void Subcommand::suggest(const std::string& name,
                         std::function<std::vector<std::string>()> values) {
  state_->suggestions[app_->get_option(name)] = std::move(values);
}

void Subcommand::require(const std::string& name) {
  app_->get_option(name)->required();
}

void Subcommand::footer(const std::string& text) {
  app_->footer(text);
}

void Subcommand::set_action(std::function<Exit()> action) {
  app_->callback([state = state_, action = std::move(action)] { state->chosen = action; });
}

void Subcommand::on_run_print(std::string (*write)(const Definition&)) {
  set_action([state = state_, write] {
    print(write(definition_of(state->root, state->root.get_name(), state->suggestions)));
    return Exit::ok;
  });
}

Exit run_command_line(int argc, char** argv, const std::function<void(Subcommand)>& describe) {
  CLI::App app("Build, test and debug OpenCL kernels on every device.", "clforge");
  app.set_version_flag("--version", fmt::format("clforge {}", version()));
  Subcommand::State state = {app};
  describe(Subcommand(app, state));
  if (argc < 2) {
    print_to_stderr(app.help());
    return Exit::could_not_run;
  }
  try {
    app.parse(guarded_words(argc, argv));
  } catch (const CLI::Success& request) {
    app.exit(request);
    return Exit::ok;
  } catch (const CLI::ParseError& error) {
    throw usage_error(app, error);
  }
  return state.chosen();
}

} // namespace clforge::cli
