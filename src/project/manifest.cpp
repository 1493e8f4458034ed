#include "project/manifest.hpp"

namespace clforge {

std::vector<std::string> Manifest::Kernels::build_options() const {
  std::vector<std::string> options;
  if (!standard.empty())
    options.push_back("-cl-std=" + standard);
  for (const fs::path& folder : includes)
    options.insert(options.end(), {"-I", folder.string()});
  for (const std::string& define : defines)
    options.insert(options.end(), {"-D", define});
  return options;
}

Manifest Manifest::read(const fs::path& file) {
  const TomlTable root = TomlTable::read(file);
  root.format(1);
  root.allow_only({"format", "project", "kernels", "tests", "sdk", "env", "deploy"});

  const TomlTable project = root.table("project");
  project.allow_only({"name"});
  const TomlTable kernels = root.table("kernels");
  kernels.allow_only({"files", "std", "include", "define", "profiles"});
  const TomlTable tests = root.table("tests");
  tests.allow_only({"paths", "expected-failures"});
  const TomlTable deploy = root.table("deploy");
  deploy.allow_only({"programs", "components", "files", "links", "drivers", "variables",
                     "lib-folders", "system-folder", "suites"});

  const fs::path whole = fs::absolute(file).lexically_normal();
  return {.file = whole,
          .name = project.string("name").value_or(whole.parent_path().filename()),
          .kernels = {.files = kernels.paths("files"),
                      .standard = kernels.string("std").value_or(""),
                      .includes = kernels.paths("include"),
                      .defines = kernels.strings("define"),
                      .profiles = kernels.strings("profiles")},
          .tests = {.paths = tests.paths("paths"),
                    .expected_failures = tests.paths("expected-failures")},
          .sdk = root.table("sdk"),
          .environments = root.table("env"),
          .deploy = deploy};
}

std::optional<Manifest> Manifest::find(const fs::path& folder) {
  for (fs::path at = fs::absolute(folder).lexically_normal();; at = at.parent_path()) {
    if (is_file(at / "clforge.toml"))
      return read(at / "clforge.toml");
    if (!at.has_relative_path())
      return std::nullopt;
  }
}

} // namespace clforge
