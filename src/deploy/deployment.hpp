#pragma once

#include "deploy/contents.hpp"

namespace clforge::deploy {

// What was done to a target, or would be.
struct Changes {
  enum class Kind : char { added = '+', replaced = '~', removed = '-', restored = '<' };

  std::vector<std::pair<Kind, fs::path>> list;
  std::size_t unchanged = 0;
  std::uint64_t bytes_sent = 0;
  bool changes_variables = false;

  bool is_empty() const { return list.empty() && !changes_variables; }
  void note_sent(const FileEntry& entry, bool replaces);
  // "2 files sent (1.5 MiB), 1 removed, 197 unchanged".
  std::string summary() const;
};

// A project's deployment for one environment on one target. Other commands that want to change it
// wait as long as this object lives.
class Deployment {
public:
  enum class Mode { change, dry_run };
  enum class Place { scratch, system };

  static std::unique_ptr<Deployment> open(const Manifest& manifest, const Environment& environment,
                                          Place place, Mode mode);
  Deployment(const Manifest& manifest, const Environment& environment, Mode mode);
  Deployment(const Deployment&) = delete;
  Deployment& operator=(const Deployment&) = delete;
  virtual ~Deployment() = default;

  // Its `root` is empty if nothing is deployed.
  const Record& record() const { return record_; }
  // The script on the target that gives a shell its variables.
  virtual fs::path script() const = 0;

  // Makes it what the manifest says. If that is cut off, the target keeps what it had.
  virtual Changes update() = 0;
  virtual Changes remove() = 0;

protected:
  const Manifest& manifest_;
  const Environment& environment_;
  bool is_dry_run_;
  std::string name_;
  fs::path folder_; // Its own, in clforge's on the target.
  std::unique_ptr<TargetFiles> files_;
  Record record_;
};

// Gives the environment the variables of the project's deployment on its target, if there is one.
// With `refresh`, a private one is first made or brought up to date, and one in the system's
// folders must be so already.
void use_deployment(const Manifest& manifest, Environment& environment, bool refresh);

} // namespace clforge::deploy
