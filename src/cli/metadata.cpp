#include "cli/subcommands.hpp"
#include "project/build.hpp"
#include "project/kernels.hpp"
#include "support/terminal.hpp"

namespace clforge::cli {
namespace {

struct Options {};

Exit run(const Options&) {
  print(metadata_text(require_manifest()));
  return Exit::ok;
}

} // namespace

void add_metadata(Subcommand root) {
  root.add("metadata", "Print the project's kernels and options as JSON, for build systems")
      .on_run(run);
}

} // namespace clforge::cli
