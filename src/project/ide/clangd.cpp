#include "project/ide/ide.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "compiler/checker.hpp"
#include "compiler/device_features.hpp"
#include "program/build_flags.hpp"
#include "project/ide/generated_files.hpp"
#include "project/kernels.hpp"
#include "support/file_stamp.hpp"
#include "support/json.hpp"
#include "support/parallel.hpp"
#include "support/terminal.hpp"

#include <nlohmann/json.hpp>

namespace clforge::ide {
namespace {

using namespace compiler;
using nlohmann::json;

constexpr const char* database = "compile_commands.json";

// Holds the build folder, the files that the entries came from, and a key of their state.
fs::path state_file(const Manifest& manifest) {
  return manifest.folder() / record_folder / "clangd";
}

std::string state_key(const Manifest& manifest, const json& files) {
  KeyBuilder key;
  for (const Input& kernel : project_kernels(manifest))
    key.add(kernel.name);
  for (const json& file : files)
    key.add(file_stamp(file.get<std::string>()));
  return key.key();
}

// Makes Clang's driver see a file as the profile's device would.
std::vector<std::string> kernel_arguments(const Manifest& manifest, const DeviceProfile& profile,
                                          bool is_cxx) {
  Language language;
  if (!manifest.kernels.standard.empty())
    language = Language::named(manifest.kernels.standard);
  if (is_cxx && !language.is_cxx)
    language = Language::named("CLC++2021");
  const DeviceFeatures features(profile, language);

  // clangd completes only those builtins that a header declares.
  std::vector<std::string> words = {"clang", "-x", features.language.is_cxx ? "clcpp" : "cl",
                                    "-cl-std=" + features.language.name};
  const auto add = [&](const std::vector<std::string>& more) {
    words.insert(words.end(), more.begin(), more.end());
  };
  add({"--target=spir64", "-U__SPIR__", "-U__SPIR64__", "-cl-no-stdinc", "-include", "opencl-c.h",
       "-Wno-pragma-once-outside-header"});
  add({as_drivers_warn.begin(), as_drivers_warn.end()});
  add(features.macros);
  std::string extensions = "-cl-ext=-all";
  for (const std::string& name : features.names) {
    extensions += ",+" + name;
    if (features.is_macro(name))
      add({"-D" + name + "=1"});
  }
  add({"-Xclang", extensions});
  for (const fs::path& folder : manifest.kernels.includes)
    add({"-I" + folder.string()});
  for (const std::string& define : manifest.kernels.defines)
    add({"-D" + define});
  return words;
}

// By file. Without an entry of its own, a header would get the flags of some host source.
std::map<std::string, json> kernel_entries(const Manifest& manifest) {
  const std::vector<std::string>& names = manifest.kernels.profiles;
  const NamedProfile device =
      load_profiles(names.empty() ? default_profile : names[0], manifest.folder()).at(0);
  const CheckSettings settings = {.options = split_build_options(manifest.kernels.build_options()),
                                  .profiles = {device},
                                  .threads = available_cores()};
  const std::vector<Input> kernels = project_kernels(manifest);
  std::map<std::string, json> entries;
  for (const bool is_cxx : {false, true}) {
    std::vector<Input> group = kernels;
    std::erase_if(group, [&](const Input& kernel) { return kernel.is_cxx != is_cxx; });
    if (group.empty())
      continue;
    const json arguments = kernel_arguments(manifest, device.profile, is_cxx);
    for (const Dependency& dependency : check_inputs(group, settings).dependencies) {
      const std::string file = fs::absolute(dependency.path).lexically_normal();
      json entry = {{"directory", manifest.folder()}, {"file", file}, {"arguments", arguments}};
      entry["arguments"].push_back(file);
      if (is_file(file))
        entries.try_emplace(file, std::move(entry));
    }
  }
  return entries;
}

} // namespace

ProjectFiles clangd_files(const Manifest& manifest, const fs::path& build_folder) {
  if (fs::is_symlink(manifest.folder() / database))
    throw Error("cannot write " + in_quotes(database))
        .because("it is a link, and whatever makes the file behind it would drop the kernels")
        .hint("remove the link; the new file has CMake's entries too");

  std::map<std::string, json> entries = kernel_entries(manifest);
  json sources = {manifest.file, build_folder / database};
  for (const std::string& profile : manifest.kernels.profiles)
    sources.push_back(manifest.folder() / profile);
  for (const auto& entry : entries)
    sources.push_back(entry.first);
  fs::create_directories(state_file(manifest).parent_path());
  write_file(state_file(manifest),
             json_text({{"build", build_folder.lexically_relative(manifest.folder())},
                        {"sources", sources},
                        {"key", state_key(manifest, sources)}}));

  if (is_file(build_folder / database))
    for (const json& entry : read_json_file(build_folder / database))
      entries.try_emplace(entry.at("file"), entry);
  json list = json::array();
  for (auto& entry : entries)
    list.push_back(std::move(entry.second));
  return {{database, json_text(list)}};
}

void refresh_clangd(const Manifest& manifest) {
  if (!is_file(state_file(manifest)) || !is_file(manifest.folder() / database))
    return;
  try {
    const json state = read_json_file(state_file(manifest));
    const fs::path build_folder = manifest.folder() / state.at("build").get<std::string>();
    const bool has_moved = state.at("sources").at(0) != manifest.file.native();
    if (is_file(build_folder / database) &&
        (has_moved || state.at("key") != state_key(manifest, state.at("sources"))))
      update_files(manifest.folder(), clangd_files(manifest, build_folder));
  } catch (const std::exception& error) {
    print_warning(std::string("clangd's entries are out of date: ") + error.what());
  }
}

} // namespace clforge::ide
