#include "deploy/contents.hpp"

#include "base/text.hpp"
#include "deploy/program.hpp"
#include "deploy/pulled_files.hpp"
#include "project/build.hpp"
#include "project/environments.hpp"
#include "support/terminal.hpp"
#include "target/pull.hpp"
#include "target/target.hpp"

#include <fmt/core.h>
#include <glob.h>

#include <algorithm>

namespace clforge::deploy {
namespace {

using Words = std::vector<std::string>;

const fs::path vendors_folder = "etc/OpenCL/vendors";

// What `pattern` names in `folder`, whose own name is no pattern.
std::vector<fs::path> matches_of(const fs::path& folder, const fs::path& pattern) {
  if (fs::exists(folder / pattern))
    return {folder / pattern};
  std::string escaped;
  for (const char c : folder.native())
    escaped.append(contains("*?[\\", {&c, 1}) ? "\\" : "").push_back(c);
  glob_t found = {};
  ::glob((escaped / pattern).c_str(), 0, nullptr, &found);
  std::vector<fs::path> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  ::globfree(&found);
  return paths;
}

bool is_variable_name(std::string_view name) {
  return !name.empty() && !std::isdigit(static_cast<unsigned char>(name[0])) &&
         std::all_of(name.begin(), name.end(),
                     [](unsigned char c) { return std::isalnum(c) || c == '_'; });
}

class Gatherer {
public:
  Gatherer(const Manifest& manifest, Environment environment, const Destination& destination)
      : manifest_(manifest), table_(manifest.deploy), environment_(std::move(environment)),
        destination_(destination), lib_folders_(table_.strings("lib-folders")) {
    if (lib_folders_.empty())
      lib_folders_ = {"lib"};
    for (const std::string& name : lib_folders_)
      if (name != "lib" && name != "lib64")
        throw table_.error("lib-folders", "a folder of libraries is `lib` or `lib64`");
    own_lib_ = lib_folders_.size() == 1 ? lib_folders_[0] : folder_for(abi_of_target());
  }

  Contents gather() && {
    for (const TomlTable& entry : table_.tables("files"))
      add_files(entry);
    for (const std::string& name : table_.strings("components"))
      add_component(name);
    add_programs();
    for (const auto& [path, target] : table_.string_map("links"))
      for (const std::string& lib : lib_folders_)
        payload_.add(FileEntry::of_link(expand(path, lib), expand(target, lib)));
    add_needed_libraries(payload_, own_lib_, environment_, destination_.own);
    for (const std::string& library : table_.strings("drivers"))
      add_driver(expand(library, own_lib_));

    Contents contents = {.record = {destination_.root}};
    for (auto [path, entry] : payload_.entries()) {
      check_abi(entry);
      note_folder(*path.begin(), contents.record);
      const bool registers = path.parent_path() == vendors_folder;
      if (registers && destination_.vendors.empty())
        contents.record.variables["OCL_ICD_VENDORS"] = destination_.root / vendors_folder / "";
      entry.path = registers && !destination_.vendors.empty()
                       ? destination_.vendors / path.filename()
                       : destination_.root / path;
      contents.entries.push_back(std::move(entry));
    }
    for (const auto& [name, value] : table_.string_map("variables")) {
      if (!is_variable_name(name))
        throw table_.error("variables", in_quotes(name) + " cannot be the name of a variable");
      contents.record.variables[name] = expand(value, own_lib_);
    }
    return contents;
  }

private:
  static std::string folder_for(const Abi& abi) { return abi.bits == 64 ? "lib64" : "lib"; }

  std::string expand(const std::string& text, const std::string& lib) const {
    return replace_all(replace_all(text, "{lib}", lib), "{root}", destination_.root.native());
  }

  void add_files(const TomlTable& entry) {
    entry.allow_only({"from", "to", "component"});
    const auto component = entry.string("component");
    const fs::path folder = component ? prefix_of(*component) : manifest_.folder();
    const std::string to = entry.string("to").value_or(".");
    if (entry.strings("from").empty())
      throw entry.error("from", "this table needs `from`, the files to deploy");
    for (const std::string& from : entry.strings("from"))
      for (const std::string& lib : contains(from + to, "{lib}") ? lib_folders_ : Words{own_lib_}) {
        const std::vector<fs::path> sources = matches_of(folder, expand(from, lib));
        if (sources.empty())
          throw entry.error("from",
                            "there is no " + in_quotes(display_path(folder / expand(from, lib))));
        for (const fs::path& source : sources)
          payload_.add_tree(source, expand(to, lib) / source.lexically_normal().filename());
      }
  }

  fs::path prefix_of(const std::string& component) const {
    return require_component(manifest_, component, environment_.name);
  }

  void add_component(const std::string& name) {
    const fs::path prefix = prefix_of(name);
    Payload whole;
    for (const fs::path& part : fs::directory_iterator(prefix))
      if (is_folder(part) && part.filename() != "include")
        whole.add_tree(part, part.filename() == "lib" ? fs::path(own_lib_) : part.filename());
    for (auto [path, entry] : whole.entries()) {
      const std::string kind = std::next(path.begin())->native();
      if (kind == "cmake" || kind == "pkgconfig" || kind == "man" || path.extension() == ".a")
        continue;
      const auto elf = entry.source.empty() ? std::nullopt : ElfFile::read(entry.source);
      if (elf && elf->abi != abi_of_target())
        throw table_
            .error("components",
                   fmt::format("`{}` was not built for `{}`", name, environment_.target->name()))
            .hint(
                "give an environment a `toolchain`, install it there, and choose it with `--env`");
      if (path.extension() == ".icd" && !entry.source.empty())
        entry = FileEntry::of_text(path, moved_library(entry.source, prefix) + "\n");
      payload_.add(std::move(entry));
    }
  }

  // What a component's `.icd` file names, as it will be on the target.
  std::string moved_library(const fs::path& file, const fs::path& prefix) const {
    const fs::path library = trim(read_text_file(file));
    return is_within(library, prefix / "lib")
               ? destination_.root / own_lib_ / library.lexically_relative(prefix / "lib")
               : library;
  }

  void add_programs() {
    const Words names = table_.strings("programs");
    if (names.empty())
      return;
    take_target_files(manifest_, environment_, true);
    const CMakeModel model =
        build_project(manifest_, {.environment = environment_, .release = true});
    for (const std::string& name : names)
      add_program(payload_, choose_program(manifest_, model, name));
  }

  void add_driver(const fs::path& library) {
    if (!payload_.entries().contains(library.lexically_normal()))
      throw table_.error("drivers", fmt::format("`{}` is not among the files that are deployed",
                                                library.native()));
    const std::string name = library.filename();
    payload_.add(FileEntry::of_text(vendors_folder / (name.substr(0, name.find('.')) + ".icd"),
                                    (destination_.root / library).native() + "\n"));
  }

  // In the system's folders, such a slip can stop a device from starting.
  void check_abi(const FileEntry& entry) const {
    const std::string folder = entry.path.parent_path();
    if (lib_folders_.size() == 1 || entry.source.empty() || (folder != "lib" && folder != "lib64"))
      return;
    const auto abi = Abi::of(read_file_start(entry.source, Abi::header_size));
    if (abi && folder_for(*abi) != folder)
      throw Error(fmt::format("cannot deploy `{}` to `{}`", display_path(entry.source), folder))
          .because(fmt::format("it has {} bits", abi->bits))
          .hint("write `{lib}` in both `from` and `to`");
  }

  void note_folder(const fs::path& top, Record& record) const {
    if (top == "bin")
      record.search_folders["PATH"] = destination_.root / top;
    // A dynamic linker passes over libraries of the other ABI.
    if (top == "lib" || top == "lib64")
      record.search_folders["LD_LIBRARY_PATH"] =
          lib_folders_.size() == 1 ? (destination_.root / own_lib_).native()
                                   : fmt::format("{0}/lib64:{0}/lib", destination_.root.native());
  }

  const Abi& abi_of_target() { return abi_ ? *abi_ : abi_.emplace(abi_of(environment_)); }

  const Manifest& manifest_;
  const TomlTable& table_;
  Environment environment_;
  const Destination& destination_;
  Words lib_folders_;
  std::string own_lib_; // That of the environment's ABI.
  std::optional<Abi> abi_;
  Payload payload_;
};

} // namespace

bool has_contents(const Manifest& manifest) {
  return !manifest.deploy.keys().empty();
}

fs::path system_folder(const Manifest& manifest, const Environment& environment) {
  const fs::path folder =
      manifest.deploy.string("system-folder")
          .value_or(environment.target->machine().is_android ? "/system" : "/usr/local");
  if (folder.is_relative())
    throw manifest.deploy.error("system-folder", "`system-folder` must start with `/`");
  return (folder / "x").lexically_normal().parent_path();
}

Contents gather_contents(const Manifest& manifest, const Environment& environment,
                         const Destination& destination) {
  return Gatherer(manifest, environment, destination).gather();
}

} // namespace clforge::deploy
