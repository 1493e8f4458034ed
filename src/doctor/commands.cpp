#include "doctor/commands.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

namespace clforge::doctor {
namespace {

// The path itself if it exists, or else the folder in which it would start.
File nearest(const Probe& probe, fs::path path) {
  Paths outwards;
  for (; path.has_relative_path(); path = path.parent_path())
    outwards.push_back(path);
  outwards.push_back(path.empty() ? "." : path);
  return probe.first(outwards).value_or(File());
}

// The words of ID and ID_LIKE.
std::string system_family(const Probe& probe) {
  const std::string release = probe.text_of({"/etc/os-release", "/usr/lib/os-release"});
  std::string family;
  for (const std::string_view line : split(release, '\n'))
    if (line.starts_with("ID=") || line.starts_with("ID_LIKE="))
      family += line;
  return family;
}

std::string package_command(const Probe& probe, const Package& package, const char* verb) {
  const std::string family = system_family(probe);
  const auto command = [&](const char* tool, const char* action, std::string_view name) {
    return name.empty() ? "" : as_root(probe, {{tool, action, std::string(name)}});
  };
  if (contains(family, "debian") || contains(family, "ubuntu"))
    return command("apt", verb, package.apt);
  if (contains(family, "fedora"))
    return command("dnf", verb, package.dnf);
  return contains(family, "arch") ? command("pacman", "-S", package.pacman) : "";
}

} // namespace

std::string install_command(const Probe& probe, const Package& package) {
  return package_command(probe, package, "install");
}

std::string reinstall_command(const Probe& probe, const Package& package) {
  return package_command(probe, package, "reinstall");
}

std::string as_root(const Probe& probe, const Command& command) {
  return (probe.is_root() ? "" : "sudo ") + command.text();
}

std::string as_owner_of(const Probe& probe, const fs::path& path, const Command& command) {
  return nearest(probe, path).is_writable ? command.text() : as_root(probe, command);
}

std::string write_command(const Probe& probe, const fs::path& file, const std::string& line) {
  const File place = nearest(probe, file);
  const bool lacks_folder = place.path != file && place.path != file.parent_path();
  const std::string make_folder =
      lacks_folder ? as_owner_of(probe, file, {{"mkdir", "-p", file.parent_path()}}) + " && " : "";
  // Some shells' `echo` reads escapes.
  return fmt::format("{}{} {} {} {}", make_folder, contains(line, "\\") ? "printf '%s\\n'" : "echo",
                     shell_quote(line), place.is_writable || probe.is_root() ? ">" : "| sudo tee",
                     shell_quote(file.native()));
}

std::string disable_command(const Probe& probe, const fs::path& file) {
  return as_owner_of(probe, file.parent_path(), {{"mv", file, file.string() + disabled_suffix}});
}

std::string export_command(const std::string& name, const std::string& value) {
  return value.empty() ? "unset " + name : fmt::format("export {}={}", name, shell_quote(value));
}

std::string drop_command(const Probe& probe, const std::string& name, const fs::path& entry) {
  std::vector<std::string> rest;
  for (const fs::path& other : probe.list(name))
    if (other / "" != entry / "")
      rest.push_back(other);
  return export_command(name, join(rest, ":"));
}

} // namespace clforge::doctor
