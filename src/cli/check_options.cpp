#include "cli/check_options.hpp"

#include "cli/shared_options.hpp"
#include "compiler/build_options.hpp"
#include "compiler/profiles.hpp"
#include "program/build_flags.hpp"
#include "support/parallel.hpp"
#include "support/terminal.hpp"

namespace clforge::cli {

void CheckOptions::add_to(Subcommand& command) {
  command.option("-I", includes, "DIR", "Look for included files here");
  command.option("-D", defines, "NAME[=VALUE]", "Define a macro");
  command.option("--std", standard, "VERSION", "CL1.0 to CL3.0, CLC++1.0 or CLC++2021");
  command.option("--options", option_strings, "TEXT", "Options as clBuildProgram takes them");
  command.option("-c", after_c, "l-OPTION", "One such option, as in -cl-fast-relaxed-math");
  command.option("-W", after_w, "error", "-Werror: the compiler's warnings are errors");
  command.flag("-w", no_warnings, "Give no warnings");
  command.flag("-g", debug_info, "Keep debug information where the output can hold it");
  add_profile_option(command, profiles, "default: the project's");
  command.option("--allow", allowed, "RULE", "Silence a lint or a warning");
  command.flag("--strict", strict, "Fail on warnings too");
  add_no_cache_flag(command, no_cache);
  command.flag("--no-manifest", no_manifest, "Ignore clforge.toml");
}

std::optional<Manifest> CheckOptions::manifest() const {
  return no_manifest ? std::nullopt : Manifest::find();
}

compiler::CheckSettings CheckOptions::settings(const std::optional<Manifest>& manifest) const {
  compiler::CheckSettings settings{
      .allowed = allowed, .use_cache = !no_cache, .threads = available_cores()};
  std::vector<std::string>& words = settings.options;
  const auto add = [&](const std::string& flag, const std::vector<std::string>& values) {
    for (const std::string& value : values)
      words.push_back(flag + value);
  };
  add("-I", includes);
  if (manifest) {
    for (const fs::path& folder : manifest->kernels.includes)
      words.push_back("-I" + display_path(folder));
    add("-D", manifest->kernels.defines);
  }
  add("-D", defines);
  if (const std::string name = standard.empty() && manifest ? manifest->kernels.standard : standard;
      !name.empty())
    words.push_back("-cl-std=" + compiler::Language::named(name).name);
  add("", split_build_options(option_strings));
  add("-c", after_c);
  add("-W", after_w);
  if (no_warnings)
    words.emplace_back("-w");
  if (debug_info)
    words.emplace_back("-g");

  const bool from_manifest = profiles.empty() && manifest;
  for (const std::string& name : from_manifest ? manifest->kernels.profiles : profiles)
    for (auto& profile : compiler::load_profiles(name, from_manifest ? manifest->folder() : ""))
      settings.profiles.push_back(std::move(profile));
  return settings;
}

bool CheckOptions::fails(const std::vector<Finding>& findings) const {
  return count_of(findings, Severity::error) != 0 ||
         (strict && count_of(findings, Severity::warning) != 0);
}

} // namespace clforge::cli
