#include "program/cache.hpp"
#include "base/text.hpp"
#include "cli/shared_options.hpp"
#include "cli/subcommands.hpp"
#include "support/cache_usage.hpp"
#include "support/json.hpp"
#include "support/terminal.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace clforge::cli {
namespace {

struct InfoOptions {
  bool json = false;
};

struct ClearOptions {};

Exit info(const InfoOptions& options) {
  const std::uint64_t limit = ProgramCache::default_limit();
  nlohmann::json parts = nlohmann::json::array();
  std::vector<std::vector<std::string>> rows = {{"CACHE", "FILES", "SIZE", "FOLDER"}};
  for (const CacheUsage& part : cache_usage()) {
    const std::string name = part.folder.filename();
    parts.push_back(
        {{"name", name}, {"folder", part.folder}, {"files", part.files}, {"bytes", part.bytes}});
    rows.push_back({name, std::to_string(part.files), size_text(part.bytes), part.folder});
  }
  const fs::path programs = ProgramCache::default_folder();
  if (options.json)
    print(json_text({{"caches", parts}, {"program_limit", limit}}));
  else
    print(fmt::format("{}`{}` may hold {}; CLFORGE_CACHE_SIZE sets that.\n",
                      parts.empty() ? "The caches are empty.\n" : table_text(rows),
                      programs.native(), size_text(limit)));
  if (limit > 0 && fs::exists(programs) && !ProgramCache::open())
    print_warning(fmt::format("`{}` is not used, because it is not yours or others may write to it",
                              programs.native()));
  return Exit::ok;
}

Exit clear(const ClearOptions& /*options*/) {
  const CacheUsage removed = clear_caches();
  print(
      fmt::format("Removed {} ({}).\n", counted(removed.files, "file"), size_text(removed.bytes)));
  return Exit::ok;
}

} // namespace

void add_cache(Subcommand root) {
  Subcommand command = root.add("cache", "Show or empty clforge's caches");
  Subcommand show = command.add("info", "Show where they are and what they hold");
  add_json_flag(show, show.on_run(info).json);
  command.add("clear", "Remove all that they hold").on_run(clear);
}

} // namespace clforge::cli
