#pragma once

#include "sdk/lock_file.hpp"
#include "sdk/plan.hpp"

namespace clforge::sdk {

// Which SDK a command is about.
struct Scope {
  fs::path project;  // The manifest's folder; empty for the user's default SDK.
  TomlTable recipes; // The manifest's `[sdk]` table.
  std::string
      environment; // Empty unless the environment has a toolchain, and so an SDK, of its own.
  Toolchain toolchain = Toolchain::of_host();

  // "host" or "env-NAME".
  std::string sdk_name() const { return environment.empty() ? "host" : "env-" + environment; }
  // `clforge sdk install` for this SDK.
  std::string install_command() const;
};

// One state of an SDK, which never changes. Its folder is a prefix that merges those of its
// components by links, and holds `toolchain.cmake` and the lock file that it was made from.
struct Generation {
  struct Component {
    std::string build; // Its folder in the store.
    std::string version;
    std::string source;
    std::string revision;

    bool operator==(const Component&) const = default;
  };

  fs::path folder;
  std::map<std::string, Component> components;
  std::string previous; // The name of the generation that it replaced, if any.

  // Empty if there is none in `folder`.
  static std::optional<Generation> read(const fs::path& folder);
  Lockfile lock() const;
};

// An SDK in the store: `sdks/PROJECT/SDK/` holds numbered generations and the link `current`.
// One rename of that link changes it over, so readers need no lock.
class InstalledSdk {
public:
  InstalledSdk(Store store, Scope scope);

  // The SDK that commands use: the scope's or, in a project that has never asked for one, the
  // user's default.
  static InstalledSdk in_use(const Scope& scope);

  const Scope& scope() const { return scope_; }
  // The path that stays the same from one generation to the next.
  fs::path link() const { return home_ / scope_.sdk_name() / "current"; }
  fs::path lock_file() const;

  std::optional<Generation> current() const { return Generation::read(link()); }
  // Throws, with what to run, if nothing is installed.
  Generation require_current() const;
  // The same, for using it: throws too if the lock file has moved on, as after a `git pull`.
  Generation require_locked() const;
  // The prefix of a component of the current generation.
  std::optional<fs::path> find(const std::string& component) const;

  // Held by whoever calls the functions below. It covers all SDKs of the project.
  FileLock lock() const;

  // Makes the plan, whose builds are complete, the current generation, unless it is that already.
  // `now` is what `current` gave under the lock.
  Generation activate(const Plan& plan, const Lockfile& lock,
                      const std::optional<Generation>& now) const;
  // Writes the lock file and then changes over, so a failure leaves the SDK as it was.
  void switch_to(const fs::path& generation, const Lockfile& lock) const;

private:
  Store store_;
  Scope scope_;
  fs::path home_;
};

} // namespace clforge::sdk
