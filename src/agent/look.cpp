#include "agent/look.hpp"

#include "base/descriptor.hpp"
#include "protocol/file_facts.hpp"

#include <clforge/error.hpp>

#include <fcntl.h>
#include <grp.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdio>

namespace clforge::agent {
namespace {

std::vector<fs::path> matches_in(const fs::path& folder, std::string_view part) {
  const std::size_t star = part.find('*');
  if (star == std::string_view::npos)
    return {folder / part};
  std::vector<fs::path> found;
  std::error_code absent;
  for (fs::directory_iterator at(folder.empty() ? "." : folder, absent), end; at != end;
       at.increment(absent)) {
    const std::string name = at->path().filename();
    if (name.size() >= part.size() - 1 && name.starts_with(part.substr(0, star)) &&
        name.ends_with(part.substr(star + 1)))
      found.push_back(folder / name);
  }
  std::sort(found.begin(), found.end());
  return found;
}

std::vector<fs::path> matches_of(const fs::path& pattern) {
  std::vector<fs::path> paths(1);
  for (const fs::path& part : pattern)
    for (const fs::path& folder : std::exchange(paths, {}))
      for (fs::path& path : matches_in(folder, part.native()))
        paths.push_back(std::move(path));
  return paths;
}

protocol::FileFacts facts_of(const fs::path& path, std::size_t size) {
  std::error_code dangling;
  protocol::FileFacts facts = {path, fs::canonical(path, dangling)};
  struct stat status = {};
  ::stat(path.c_str(), &status);
  facts.is_folder = S_ISDIR(status.st_mode);
  facts.is_writable = ::access(path.c_str(), W_OK) == 0;
  if ((status.st_mode & S_IRGRP) && (status.st_mode & S_IWGRP)) {
    const group* entry = ::getgrgid(status.st_gid);
    facts.group = entry ? entry->gr_name : std::to_string(status.st_gid);
  }
  // A control group refuses a device only when it is opened.
  if (size > 0 && !Descriptor(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY)))
    facts.refusal = errno_text();
  try {
    if (size > 0 && facts.refusal.empty() && S_ISREG(status.st_mode))
      facts.start = read_file_start(path, size);
  } catch (const Error& error) {
    facts.refusal = error.cause();
  }
  return facts;
}

} // namespace

int print_files(const std::vector<std::string>& patterns, std::size_t size) {
  std::vector<protocol::FileFacts> found;
  for (const std::string& pattern : patterns)
    for (const fs::path& path : matches_of(pattern))
      if (struct stat status = {}; ::lstat(path.c_str(), &status) == 0)
        found.push_back(facts_of(path, size));
  const std::string bytes = protocol::encode_facts(found);
  return std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size() ? 0 : 2;
}

} // namespace clforge::agent
