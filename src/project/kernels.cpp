#include "project/kernels.hpp"

#include "compiler/build_options.hpp"
#include "support/json.hpp"

#include <nlohmann/json.hpp>

namespace clforge {

std::vector<compiler::Input> project_kernels(const Manifest& manifest) {
  compiler::Inputs inputs = compiler::find_inputs(manifest.kernels.files);
  if (!inputs.failures.empty())
    throw Error(inputs.failures.front()).hint("see `files` under [kernels] in clforge.toml");
  return std::move(inputs.found);
}

std::string metadata_text(const Manifest& manifest) {
  std::vector<std::string> entries;
  entries.reserve(manifest.kernels.files.size());
  for (const fs::path& entry : manifest.kernels.files)
    entries.push_back(entry.lexically_relative(manifest.folder()));
  std::vector<std::string> files;
  for (const compiler::Input& kernel : project_kernels(manifest))
    files.push_back(kernel.name);
  std::vector<fs::path> settings_files = {manifest.file};
  for (const std::string& profile : manifest.kernels.profiles)
    if (is_file(manifest.folder() / profile))
      settings_files.push_back(manifest.folder() / profile);
  const std::string& standard = manifest.kernels.standard;

  return json_text(
      {{"name", manifest.name},
       {"manifest", manifest.file},
       {"folder", manifest.folder()},
       {"kernels",
        {{"entries", entries},
         {"files", files},
         {"options", manifest.kernels.build_options()},
         {"load_options",
          standard.empty() ? "" : "-cl-std=" + compiler::Language::named(standard).name},
         {"settings_files", settings_files}}},
       {"tests",
        {{"paths",
          manifest.tests.paths.empty() ? std::vector{manifest.folder()} : manifest.tests.paths}}}});
}

} // namespace clforge
