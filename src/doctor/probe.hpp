#pragma once

#include "protocol/file_facts.hpp"
#include "target/agent.hpp"
#include "target/elf.hpp"
#include "target/environment.hpp"

namespace clforge::doctor {

using File = protocol::FileFacts;
using Paths = std::vector<fs::path>;

// All that doctor asks of the machine where an environment runs. Every question goes through the
// agent, so this machine and a target are examined by the same code. Thread-safe.
class Probe {
public:
  Probe(Environment environment, Seconds limit);

  const Environment& environment() const { return environment_; }
  // How long a driver may take to load.
  Seconds limit() const { return limit_; }
  const Abi& abi() const { return abi_; }
  bool is_root() const { return is_root_; }

  // The drivers that the environment names, in the place of the machine's.
  Paths named_drivers() const;
  std::string variable(const std::string& name) const { return environment_.variable(name); }
  // Even to nothing.
  bool is_set(const std::string& name) const;
  // The entries of a variable such as PATH.
  Paths list(const std::string& name) const;

  // The files that match, with their first `size` bytes. Each part of a pattern may hold one `*`.
  std::vector<File> look(const Paths& patterns, std::size_t size = 0) const;
  std::optional<File> first(const Paths& patterns, std::size_t size = 0) const;
  // The start of the first that matches, trimmed; empty if there is none.
  std::string text_of(const Paths& patterns) const;
  // The same as a shell would find.
  std::optional<File> find_program(const fs::path& name, std::size_t size = 0) const;

  // Libraries of these names and of any ABI, with their ELF headers: those of LD_LIBRARY_PATH, of
  // the dynamic linker's cache, and of `more_folders`.
  std::vector<File> find_libraries(const Paths& names, const Paths& more_folders = {}) const;
  // What `dlopen` would most likely take for a name or a path, or else one of another ABI.
  std::optional<File> find_library(const fs::path& name) const;
  bool is_loadable(const File& library) const { return Abi::of(library.start) == abi_; }

  // Runs one of the machine's programs. Throws if it cannot start.
  RunResult run(Command command) const;
  std::unique_ptr<Agent> start_agent(Variables variables) const;
  // A folder, gone after the run, with an `.icd` file for each of these.
  fs::path make_folder(const std::vector<std::string>& libraries = {}) const;

private:
  std::vector<std::string> agent_words() const;

  Environment environment_;
  Seconds limit_;
  Abi abi_;
  bool is_root_ = false;
  std::string environ_; // Each entry has a NUL before it.
  Paths library_folders_;
  mutable std::mutex mutex_;
  mutable std::list<ScratchFolder> scratch_;
};

} // namespace clforge::doctor
