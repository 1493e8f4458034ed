#include "base/text.hpp"
#include "deploy/payload.hpp"
#include "support/terminal.hpp"
#include "target/pull.hpp"
#include "target/target.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

namespace clforge::deploy {
namespace {

// These go with the target's own dynamic linker, and with no other.
bool is_part_of_c_library(std::string_view name) {
  constexpr std::array starts = {"ld-",      "ld64.",  "libc.",       "libm.",     "libdl.",
                                 "libutil.", "librt.", "libpthread.", "libresolv."};
  return std::any_of(starts.begin(), starts.end(),
                     [&](const char* start) { return name.starts_with(start); });
}

class Closure {
public:
  Closure(Payload& payload, const fs::path& folder, const Environment& environment,
          const std::set<fs::path>& ignored)
      : payload_(payload), folder_(folder), environment_(environment), ignored_(ignored) {
    for (const auto& [path, entry] : payload.entries()) {
      settled_.insert(path.filename());
      if (!entry.source.empty())
        unread_.push_back(entry.source);
    }
    // The driver's folder gives programs the environment's library.
    if (!environment.library.empty() && environment.target_library)
      settled_.insert(linked_name(environment.library));
  }

  void complete() {
    for (; !unread_.empty(); unread_.pop_front()) {
      const fs::path file = unread_.front();
      const auto elf = ElfFile::read(file);
      if (!elf || elf->needed.empty() || elf->abi != abi())
        continue;
      for (const std::string& name : elf->needed)
        if (!is_part_of_c_library(name) && settled_.insert(name).second)
          settle(name, file, *elf);
    }
  }

private:
  void settle(const std::string& name, const fs::path& user, const ElfFile& elf) {
    fs::path found = first_in(elf.run_paths, name);
    if ((found.empty() || is_of_system(found)) && target_has(name))
      return;
    if (found.empty())
      found = first_in({user.parent_path(), toolchain_folder_of(name)}, name);
    if (found.empty() || contains(name, "/"))
      return print_warning(fmt::format("`{}` needs `{}`, which was found neither here nor on `{}`",
                                       display_path(user), name, environment_.target->name()));
    payload_.add(FileEntry::of_file(folder_ / name, found));
    unread_.push_back(found);
  }

  bool is_of_system(const fs::path& library) const {
    const auto& settings = environment_.toolchain.cmake_settings;
    const auto sysroot = settings.find("CMAKE_SYSROOT");
    const fs::path real = fs::canonical(library);
    return is_within(real, "/usr/lib") || is_within(real, "/usr/lib64") ||
           (sysroot != settings.end() && is_within(real, fs::canonical(sysroot->second)));
  }

  fs::path first_in(const std::vector<fs::path>& folders, const std::string& name) {
    for (const fs::path& folder : folders)
      if (folder.is_absolute() && is_file(folder / name) &&
          Abi::of(read_file_start(folder / name, Abi::header_size)) == abi())
        return folder / name;
    return {};
  }

  fs::path toolchain_folder_of(const std::string& name) const {
    Command ask = {environment_.toolchain.cxx_compiler};
    ask.words.push_back("-print-file-name=" + name);
    return find_program(ask.words.front()) ? fs::path(trim(run(ask).output)).parent_path() : "";
  }

  bool target_has(const std::string& name) {
    if (target_folders_.empty())
      target_folders_ = system_library_folders(environment_);
    std::vector<fs::path> candidates;
    for (const fs::path& folder : target_folders_)
      if (!ignored_.contains(folder / name))
        candidates.push_back(folder / name);
    const std::vector<std::string> real = environment_.target->with_files(
        [&](TargetFiles& files) { return files.each(FileStep::Kind::resolve, candidates); });
    return std::any_of(real.begin(), real.end(), [](const auto& path) { return !path.empty(); });
  }

  const Abi& abi() { return abi_ ? *abi_ : abi_.emplace(abi_of(environment_)); }

  Payload& payload_;
  const fs::path& folder_;
  const Environment& environment_;
  const std::set<fs::path>& ignored_;
  std::set<std::string> settled_;
  std::deque<fs::path> unread_;
  std::optional<Abi> abi_;
  std::vector<fs::path> target_folders_;
};

} // namespace

void add_needed_libraries(Payload& payload, const fs::path& folder, const Environment& environment,
                          const std::set<fs::path>& ignored) {
  Closure(payload, folder, environment, ignored).complete();
}

} // namespace clforge::deploy
