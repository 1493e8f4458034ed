#pragma once

#include "cli/command_line.hpp"
#include "project/templates.hpp"

namespace clforge::cli {

// The options that `new` and `init` share.
inline void add_template_options(Subcommand& command, TemplateChoice& choice) {
  command.option("--template", choice.name, "NAME",
                 "vector-add (the default), device-query, bandwidth, n-body or image-filter");
  command.suggest("--template", template_names);
  command.choice("--language", choice.language, {"c++", "c"},
                 "The host program's language (default: c++)");
}

} // namespace clforge::cli
