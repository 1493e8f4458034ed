#include "deploy/payload.hpp"

#include "base/text.hpp"
#include "support/terminal.hpp"

#include <fmt/core.h>

namespace clforge::deploy {
namespace {

std::string origin_of(const FileEntry& entry) {
  return !entry.source.empty() ? in_quotes(display_path(entry.source))
         : entry.is_link()     ? "a link to " + in_quotes(entry.text)
                               : "a file that clforge writes";
}

} // namespace

void Payload::add(FileEntry entry) {
  const fs::path given = entry.path;
  entry.path = entry.path.lexically_normal();
  const auto refusal = [&](std::string cause) {
    return Error("cannot deploy to " + in_quotes(given.native())).because(std::move(cause));
  };
  if (entry.path.is_absolute() || !is_within(entry.path, ".") || !entry.path.has_filename() ||
      entry.path == ".")
    throw refusal("it is no file inside the deployment")
        .hint("give a relative path; `system-folder` says where `--system` puts it");

  // Paths sort by their parts, so what lies below one comes right after it.
  const auto next = entries_.lower_bound(entry.path);
  if (next != entries_.end() && next->first == entry.path &&
      next->second.signature == entry.signature)
    return;
  const FileEntry* rival = nullptr;
  if (next != entries_.end() && is_within(next->first, entry.path))
    rival = &next->second;
  else if (next != entries_.begin() && is_within(entry.path, std::prev(next)->first))
    rival = &std::prev(next)->second;
  if (rival)
    throw refusal(fmt::format("{} is to go there, and {} to `{}`", origin_of(entry),
                              origin_of(*rival), rival->path.native()));
  entries_.emplace_hint(next, fs::path(entry.path), std::move(entry));
}

void Payload::add_tree(const fs::path& source, const fs::path& path) {
  if (is_folder(source))
    add_below(fs::canonical(source), source, path);
  else
    add(FileEntry::of_file(path, source));
}

void Payload::add_below(const fs::path& top, const fs::path& source, const fs::path& path) {
  for (const fs::directory_entry& entry : fs::directory_iterator(source)) {
    const fs::path name = entry.path().filename();
    if (name.native().starts_with('.'))
      continue;
    const fs::path link = entry.is_symlink() ? fs::read_symlink(entry) : fs::path();
    if (!link.empty() && link.is_relative() && is_within(fs::canonical(source) / link, top))
      add(FileEntry::of_link(path / name, link));
    else if (!entry.is_directory())
      add(FileEntry::of_file(path / name, entry));
    else if (link.empty() || !is_within(fs::canonical(source), fs::canonical(entry)))
      add_below(top, entry, path / name);
    else
      throw Error("cannot deploy " + in_quotes(display_path(entry)))
          .because("it is a link to a folder that holds it");
  }
}

} // namespace clforge::deploy
