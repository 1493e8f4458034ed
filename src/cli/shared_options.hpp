#pragma once

// The options that several subcommands have, each with its one name, placeholder and help. A `note`
// is what is particular to one subcommand, such as its default. docs/commands.md lists them.

#include "cli/command_line.hpp"

namespace clforge::cli {

// Each `T` is a string, or a vector of them where the option may be repeated.
template <class T>
void add_environment_option(Subcommand& command, T& name,
                            const std::string& note = "default: host");
template <class T>
void add_target_option(Subcommand& command, T& address);
template <class T>
void add_device_option(Subcommand& command, T& selector, const std::string& note);
template <class T>
void add_profile_option(Subcommand& command, T& name_or_file, const std::string& note);
template <class T>
void add_filter_option(Subcommand& command, T& text);

void add_checks_option(Subcommand& command, std::string& list, const std::string& note);
void add_jobs_option(Subcommand& command, unsigned& jobs,
                     const std::string& note = "default: one a core");
void add_timeout_option(Subcommand& command, double& seconds, const std::string& note);
// What `sanitize` and `debug` run.
void add_subject_argument(Subcommand& command, std::vector<std::string>& words);

void add_json_flag(Subcommand& command, bool& json);
void add_no_cache_flag(Subcommand& command, bool& no_cache);
void add_dry_run_flag(Subcommand& command, bool& dry_run);

} // namespace clforge::cli
