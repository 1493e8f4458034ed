#include "doctor/probe.hpp"

#include "base/text.hpp"
#include "support/installation.hpp"
#include "target/target.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace clforge::doctor {
namespace {

constexpr Seconds tool_limit{120};
constexpr std::size_t max_cache_size = std::size_t{16} << 20;

void add_once(Paths& paths, const fs::path& path) {
  if (std::find(paths.begin(), paths.end(), path) == paths.end())
    paths.push_back(path);
}

// The dynamic linker's cache holds each library's path as a C string.
void add_cached_folders(std::string_view cache, Paths& folders) {
  std::set<std::string_view> seen;
  for (const std::string_view text : split(cache, '\0'))
    if (const std::string_view folder = text.substr(0, text.rfind('/'));
        folder.starts_with('/') && contains(text, ".so") && seen.insert(folder).second)
      add_once(folders, folder);
}

} // namespace

Probe::Probe(Environment environment, Seconds limit)
    : environment_(std::move(environment)), limit_(limit),
      library_folders_(list("LD_LIBRARY_PATH")) {
  const auto agent = first({agent_words().back()}, Abi::header_size);
  abi_ = Abi::of(agent.value().start).value();
  for (const File& file :
       look({"/etc/ld.so.cache", "/proc/self/status", "/proc/self/environ"}, max_cache_size)) {
    if (file.path.filename() == "status")
      is_root_ = contains(file.start, "\nUid:\t0\t");
    else if (file.path.filename() == "environ")
      environ_ = '\0' + file.start;
    else
      add_cached_folders(file.start, library_folders_);
  }
  for (const char* folder : {"/usr/lib64", "/usr/lib", "/usr/local/lib"})
    add_once(library_folders_, folder);
}

Paths Probe::named_drivers() const {
  Paths named = environment_.drivers;
  named.insert(named.end(), environment_.target_drivers.begin(), environment_.target_drivers.end());
  return named;
}

bool Probe::is_set(const std::string& name) const {
  return contains(environ_, '\0' + name + "=");
}

Paths Probe::list(const std::string& name) const {
  const std::string text = variable(name);
  Paths entries;
  for (const std::string_view entry : split(text, ':'))
    if (!entry.empty())
      add_once(entries, entry);
  return entries;
}

std::vector<File> Probe::look(const Paths& patterns, std::size_t size) const {
  if (patterns.empty())
    return {};
  Command command = {agent_words()};
  command.words.insert(command.words.end(), {"look", std::to_string(size)});
  command.words.insert(command.words.end(), patterns.begin(), patterns.end());
  const RunResult result = run(command);
  if (!result.ok())
    throw Error("cannot look at " + in_quotes(patterns.front().native()))
        .because(result.timed_out ? "its file system does not answer"
                                  : fmt::format("the agent ended with {}: {}", result.status.text(),
                                                trim(result.errors)));
  return protocol::decode_facts(result.output);
}

std::optional<File> Probe::first(const Paths& patterns, std::size_t size) const {
  std::vector<File> found = look(patterns, size);
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

std::string Probe::text_of(const Paths& patterns) const {
  return std::string(trim(first(patterns, 4096).value_or(File()).start));
}

std::optional<File> Probe::find_program(const fs::path& name, std::size_t size) const {
  Paths places = name.has_parent_path() ? Paths{""} : list("PATH");
  for (fs::path& place : places)
    place /= name;
  for (const File& file : look(places, size))
    if (!file.is_folder && !file.real.empty())
      return file;
  return std::nullopt;
}

std::vector<File> Probe::find_libraries(const Paths& names, const Paths& more_folders) const {
  Paths patterns;
  for (const Paths& folders : {library_folders_, more_folders})
    for (const fs::path& folder : folders)
      for (const fs::path& name : names)
        patterns.push_back(folder / name);
  std::vector<File> found = look(patterns, Abi::header_size);
  std::erase_if(found, [](const File& file) { return file.real.empty(); });
  return found;
}

std::optional<File> Probe::find_library(const fs::path& name) const {
  const std::vector<File> found =
      name.has_parent_path() ? look({name}, Abi::header_size) : find_libraries({name});
  for (const File& library : found)
    if (is_loadable(library))
      return library;
  return found.empty() || found[0].real.empty() ? std::nullopt : std::optional(found[0]);
}

RunResult Probe::run(Command command) const {
  command.variables.insert(environment_.variables.begin(), environment_.variables.end());
  const RunOptions options = {.timeout = tool_limit};
  return environment_.target ? environment_.target->run(command, options)
                             : clforge::run(command, options);
}

std::unique_ptr<Agent> Probe::start_agent(Variables variables) const {
  variables.insert(environment_.variables.begin(), environment_.variables.end());
  return std::make_unique<Agent>(Command{agent_words(), {}, variables}, environment_.target);
}

fs::path Probe::make_folder(const std::vector<std::string>& libraries) const {
  std::vector<FileEntry> files;
  files.reserve(libraries.size());
  for (const std::string& library : libraries)
    files.push_back(FileEntry::of_text(fmt::format("{}.icd", files.size()), library + "\n"));
  if (environment_.target)
    return environment_.target->make_folder(files);
  const std::lock_guard lock(mutex_);
  const fs::path& folder = scratch_.emplace_back().path();
  for (const FileEntry& file : files)
    write_file(folder / file.path, file.text);
  return folder;
}

std::vector<std::string> Probe::agent_words() const {
  std::vector<std::string> words = environment_.emulator;
  words.push_back(environment_.target ? environment_.agent : installed_program("clforge-agent"));
  return words;
}

} // namespace clforge::doctor
