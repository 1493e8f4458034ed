#include "sdk/lock_file.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

namespace clforge::sdk {

Lockfile Lockfile::read(const fs::path& file) {
  Lockfile lock;
  if (!fs::exists(file))
    return lock;
  const TomlTable root = TomlTable::read(file);
  root.format(1);
  root.allow_only({"format", "requested", "overrides", "pin"});

  const TomlTable requested = root.table("requested");
  for (const std::string& sdk : requested.keys())
    for (const std::string& name : requested.strings(sdk))
      lock.requested[sdk].insert(name);
  for (const auto& [name, text] : root.string_map("overrides")) {
    try {
      lock.overrides[name] = Source::parse(text, file.parent_path());
    } catch (const Error& error) {
      throw root.table("overrides")
          .error(name, error.message())
          .hint("correct or delete this line");
    }
  }

  const TomlTable pins = root.table("pin");
  for (const std::string& name : pins.keys()) {
    const TomlTable pin = pins.table(name);
    pin.allow_only({"source", "revision", "tag"});
    lock.pins[name] = {.source = pin.required_string("source"),
                       .revision = pin.required_string("revision"),
                       .tag = pin.string("tag").value_or("")};
    if (!is_digest(lock.pins[name].revision))
      throw pin.error("revision", "`revision` is no commit or SHA-256")
          .hint("delete this table, and the next install writes it again");
  }
  return lock;
}

std::string Lockfile::text() const {
  std::string out = "# Written by `clforge sdk`. Keep it under version control.\nformat = 1\n";
  out += "\n[requested]\n";
  for (const auto& [sdk, names] : requested) {
    std::vector<std::string> quoted;
    for (const std::string& name : names)
      quoted.push_back(toml_quote(name));
    out += fmt::format("{} = [{}]\n", sdk, join(quoted, ", "));
  }
  if (!overrides.empty())
    out += "\n[overrides]\n";
  for (const auto& [name, source] : overrides)
    out += fmt::format("{} = {}\n", name, toml_quote(source.text()));
  for (const auto& [name, pin] : pins) {
    out += fmt::format("\n[pin.{}]\nsource = {}\nrevision = {}\n", name, toml_quote(pin.source),
                       toml_quote(pin.revision));
    if (!pin.tag.empty())
      out += fmt::format("tag = {}\n", toml_quote(pin.tag));
  }
  return out;
}

} // namespace clforge::sdk
