#include "sdk/archive.hpp"

#include "base/text.hpp"
#include "sdk/store.hpp"
#include "sdk/tools.hpp"
#include "support/folder_walk.hpp"

#include <clforge/error.hpp>

#include <fmt/core.h>

namespace clforge::sdk {

void download(const std::string& url, const fs::path& file) {
  output_of({{"curl", "--fail", "--silent", "--show-error", "--location", "--globoff",
              "--netrc-optional", "--retry", "2", "--connect-timeout", "30", "--speed-time", "60",
              "--output", file, "--url", url}},
            fmt::format("cannot download `{}`", url), network_hint);
}

std::string sha256_of(const fs::path& file) {
  // With `--zero`, an odd name does not put a backslash before the digits.
  return output_of({{"sha256sum", "--zero", "--", file}},
                   fmt::format("cannot read `{}`", file.native()))
      .substr(0, 64);
}

void extract(const fs::path& archive, const fs::path& folder, const fs::path& scratch,
             std::string_view name) {
  // GNU tar itself writes nothing outside its folder: it skips names with `..`, takes the `/` off
  // absolute ones, and makes links that lead out only at the end. Its messages show the attempt.
  const RunResult result =
      run({.words = {"tar", "--extract", "--no-same-owner", "--no-same-permissions",
                     "--force-local", "--file", archive},
           .folder = scratch,
           .variables = {{"TAR_OPTIONS", std::nullopt}, {"LC_ALL", "C"}}});
  const std::string failure = fmt::format("cannot unpack `{}`", name);
  for (const std::string_view line : split(result.errors, '\n'))
    if (contains(line, "Removing leading") || contains(line, "contains '..'"))
      throw Error(failure)
          .because(fmt::format("a path in it leaves its folder ({})", line))
          .hint("do not trust this archive; get it again from its makers");
  if (!result.ok())
    throw Error(failure)
        .because(std::string(trim(result.errors.substr(0, 1000))))
        .hint("it must be a whole tar archive, plain or compressed, and the disk must have room");

  const auto top = entries_of(scratch);
  const bool is_wrapped = top.size() == 1 && fs::is_directory(fs::symlink_status(top[0]));
  fs::rename(is_wrapped ? top[0] : scratch, folder);
}

} // namespace clforge::sdk
