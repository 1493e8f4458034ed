#pragma once

#include "cli/command_line.hpp"

namespace clforge::cli {

// Each adds one subcommand, and is defined in the file of that name.
void add_build(Subcommand root);
void add_cache(Subcommand root);
void add_check(Subcommand root);
void add_compare(Subcommand root);
void add_compile(Subcommand root);
void add_debug(Subcommand root);
void add_deploy(Subcommand root);
void add_devices(Subcommand root);
void add_ide(Subcommand root);
void add_init(Subcommand root);
void add_metadata(Subcommand root);
void add_new(Subcommand root);
void add_reference(Subcommand root);
void add_report(Subcommand root);
void add_pull(Subcommand root);
void add_run(Subcommand root);
void add_sanitize(Subcommand root);
void add_sdk(Subcommand root);
void add_test(Subcommand root);

} // namespace clforge::cli
