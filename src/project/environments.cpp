#include "project/environments.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/user_folders.hpp"
#include "project/environment_table.hpp"
#include "target/address.hpp"
#include "target/builtin.hpp"
#include "target/pull.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge {
namespace {

// Reads one `[env.NAME]` table. A value that is the name of a component stands for that
// component's part; `./NAME` is the path.
class EnvironmentReader {
public:
  EnvironmentReader(const std::optional<Manifest>& manifest, std::string_view name)
      : name_(name), table_(environment_table(manifest, name)), own_(sdk_scope(manifest, name)),
        host_(sdk_place(manifest, "host")) {}

  Environment read() {
    Environment environment{.name = name_, .api = api(), .toolchain = own_.toolchain};
    read_place(environment);

    for (const std::string& value : table_.strings("headers")) {
      if (const auto path = on_target("headers", value))
        environment.target_headers.push_back(*path);
      else
        environment.headers.push_back(locate("headers", value, "include", false));
    }
    if (name_ == "reference" && !table_.has("headers")) {
      environment.headers = {component("opencl-headers", false) / "include"};
      if (const auto bindings = find("opencl-clhpp", false))
        environment.headers.push_back(*bindings / "include");
    }
    for (const fs::path& folder : environment.headers)
      if (!is_folder(folder / "CL"))
        throw table_.error("headers", fmt::format("`{}` holds no folder `CL`", folder.native()))
            .hint("name the folder above `CL`");

    const auto library = table_.string("library");
    environment.target_library = on_target("library", library.value_or(""));
    if (library && !environment.target_library)
      environment.library = locate("library", *library, library_file, true);
    else if (!library && name_ == "reference")
      environment.library = component("icd-loader", true) / library_file;
    if (is_folder(environment.library))
      throw table_.error("library", "`library` names a folder").hint("name the library's file");

    for (const std::string& value : table_.strings("drivers")) {
      if (value.starts_with("target:"))
        environment.target_drivers.push_back(*on_target("drivers", value));
      else
        environment.drivers.push_back(value == builtin_name
                                          ? fs::path(value)
                                          : locate("drivers", value, "etc/OpenCL/vendors", true));
    }
    if (name_ == "reference" && !table_.has("drivers"))
      environment.drivers = {builtin_name};
    environment.kernel_compiler = kernel_compiler();
    for (const auto& [name, value] : table_.string_map("variables"))
      environment.variables[name] = value;
    return environment;
  }

private:
  static constexpr const char* library_file = "lib/libOpenCL.so";

  void read_place(Environment& environment) const {
    environment.targets = table_.strings("target");
    try {
      parse_targets(environment.targets);
    } catch (const Error& error) {
      throw table_.error("target", error.message()).because(error.cause()).hint(error.remedy());
    }
    environment.emulator = command_words(table_, "emulator");
  }

  // Empty for `target` alone.
  std::optional<fs::path> on_target(const char* key, const std::string& value) const {
    if (value == "target")
      return fs::path();
    if (!value.starts_with("target:"))
      return std::nullopt;
    if (!value.starts_with("target:/"))
      throw table_.error(key, "a path on the target must start with `/`");
    return value.substr(value.find('/'));
  }

  int api() const {
    const std::vector<std::string> versions = {"1.0", "1.1", "1.2", "2.0", "2.1", "2.2", "3.0"};
    const std::string version = table_.string("api").value_or(versions.back());
    if (std::find(versions.begin(), versions.end(), version) == versions.end())
      throw table_.error("api", fmt::format("`{}` is no version of OpenCL", version))
          .hint("use one of " + join(versions, ", "));
    return 100 * (version[0] - '0') + 10 * (version[2] - '0');
  }

  std::vector<std::string> kernel_compiler() {
    std::vector<std::string> command = command_words(table_, "kernel-compiler");
    if (command.empty())
      return command;
    if (is_component(command[0]) && !find(command[0], false))
      throw table_
          .error("kernel-compiler",
                 fmt::format("`{}` means the SDK's, which is not installed", command[0]))
          .hint(fmt::format("run `clforge sdk install {}`, or give a program's whole path",
                            command[0]));
    if (is_component(command[0]))
      command[0] = locate("kernel-compiler", command[0], "bin/" + command[0], false);
    else if (!find_program(command[0]))
      throw table_.error("kernel-compiler", fmt::format("cannot find the program `{}`", command[0]))
          .hint("put it on PATH, or give its path");
    return command;
  }

  bool is_component(const std::string& value) {
    if (!recipes_)
      recipes_.emplace(own_.recipes);
    return recipes_->has(value);
  }

  // The host's SDK serves too, unless it is code that must run on another machine.
  std::optional<fs::path> find(std::string_view name, bool is_target_code) const {
    auto prefix = installed_in(own_, name);
    if (!prefix && (!is_target_code || own_.toolchain.triple.empty()))
      prefix = installed_in(host_, name);
    return prefix;
  }

  fs::path component(std::string_view name, bool is_target_code) const {
    if (auto prefix = find(name, is_target_code))
      return *prefix;
    const Error error = not_installed(own_, name);
    throw Error(fmt::format("cannot use the environment `{}`", name_))
        .because(error.message())
        .hint(error.remedy());
  }

  fs::path locate(const char* key, const std::string& value, const std::string& part,
                  bool is_target_code) {
    const fs::path path = is_component(value) ? component(value, is_target_code) / part
                                              : (own_.project / value).lexically_normal();
    if (!fs::exists(path))
      throw table_.error(key, fmt::format("`{}` does not exist", path.native()))
          .hint("give a path, or an SDK component that has this part");
    return path;
  }

  std::string name_;
  TomlTable table_;
  sdk::Scope own_;
  sdk::Scope host_;
  std::optional<sdk::Recipes> recipes_; // Read only if a value may name a component.
};

} // namespace

Environment find_environment(const std::optional<Manifest>& manifest, std::string_view name) {
  Environment environment = describe_environment(manifest, name);
  if (!environment.takes_files_from_target())
    return environment;
  if (!use_pulled(environment, fs::weakly_canonical(pulled_folder(manifest, name) / "last")))
    throw Error(fmt::format("cannot use the environment `{}`", name))
        .because("it takes files from its target, and they have not been pulled")
        .hint(fmt::format("run `clforge pull --env {}`", name));
  return environment;
}

Environment describe_environment(const std::optional<Manifest>& manifest, std::string_view name) {
  return EnvironmentReader(manifest, name).read();
}

fs::path pulled_folder(const std::optional<Manifest>& manifest, std::string_view name) {
  return fs::weakly_canonical(cache_folder()) / "pulled" /
         hash_of(manifest ? manifest->folder().native() : "") / name;
}

} // namespace clforge
