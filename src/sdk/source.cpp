#include "sdk/source.hpp"

#include "base/text.hpp"
#include "support/toml_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace clforge::sdk {
namespace {

using Kind = Source::Kind;

// In the order of `Kind`.
constexpr std::array<std::string_view, 3> kind_prefixes = {"git+", "archive+", "path+"};
constexpr std::array<std::string_view, 3> kind_keys = {"git", "url", "path"};
constexpr std::array<std::string_view, 5> selectors = {"tag", "branch", "commit", "ref", "sha256"};

// Addresses end up in the lock file and in logs.
void refuse_password(std::string_view location) {
  const auto scheme_end = location.find("://");
  if (scheme_end == std::string_view::npos)
    return;
  const std::string_view authority = split(location.substr(scheme_end + 3), '/').front();
  const auto at = authority.rfind('@');
  if (at != std::string_view::npos && contains(authority.substr(0, at), ":"))
    throw Error(fmt::format("the address for `{}` holds a password", authority.substr(at + 1)))
        .because("addresses are written to the lock file and to logs")
        .hint("use an ssh key, git's credential helper or ~/.netrc");
}

Source checked(Source source) {
  refuse_password(source.location);
  if (source.location.empty() || source.location.starts_with('-'))
    throw Error(fmt::format("`{}` is no address or path", source.location));
  if (source.selector.empty())
    return source;
  if (source.kind != (source.selector == "sha256" ? Kind::archive : Kind::git))
    throw Error(fmt::format("`{}` does not go with `{}`", source.selector, source.location))
        .hint("a git repository takes `tag`, `branch` or `commit`, and an archive takes `sha256`");
  if (source.selector == "sha256" || source.selector == "commit") {
    source.value = lower(trim(source.value));
    if (!is_digest(source.value) || (source.selector == "sha256" && source.value.size() != 64))
      throw Error(fmt::format("`{}` is not a whole {}", source.value, source.selector))
          .hint("give all of its hexadecimal digits");
  } else if (source.value.empty()) {
    throw Error(fmt::format("the {} of `{}` is empty", source.selector, source.location));
  }
  return source;
}

Kind guess_kind(const Source& source, const fs::path& base) {
  if (is_remote(source.location)) {
    const std::string name =
        lower(fs::path(split(source.location, '?').front()).filename().native());
    const bool is_archive = contains(name, ".tar.") || name.ends_with(".tar") ||
                            name.ends_with(".tgz") || name.ends_with(".zip");
    return is_archive || source.selector == "sha256" ? Kind::archive : Kind::git;
  }
  const fs::path path = local_path(source.location, base);
  if (is_file(path))
    return Kind::archive;
  if (!is_folder(path))
    throw Error(fmt::format("the source `{}` does not exist", source.location))
        .hint("give a git repository, a tar archive or a folder");
  const bool is_bare = is_file(path / "HEAD") && is_folder(path / "objects");
  return is_bare || fs::exists(path / ".git") ? Kind::git : Kind::folder;
}

} // namespace

std::string Source::text() const {
  const std::string start = std::string(kind_prefixes.at(static_cast<int>(kind))) + location;
  if (!selector.empty())
    return fmt::format("{}#{}={}", start, selector, value);
  // A final `#` keeps one in the location from being read as the start of a selector.
  return contains(location, "#") ? start + "#" : start;
}

Source Source::parse(std::string_view text, const fs::path& base) {
  std::optional<Kind> kind;
  for (std::size_t i = 0; i < kind_prefixes.size() && !kind; ++i)
    if (text.starts_with(kind_prefixes.at(i))) {
      kind = static_cast<Kind>(i);
      text.remove_prefix(kind_prefixes.at(i).size());
    }

  Source source{.location = std::string(text)};
  std::error_code ignored;
  if (const auto mark = text.rfind('#');
      mark != std::string_view::npos && !fs::exists(local_path(text, base), ignored)) {
    source.location = text.substr(0, mark);
    source.value = text.substr(mark + 1);
    const std::string key(split(source.value, '=').front());
    if (key != source.value && std::count(selectors.begin(), selectors.end(), key) != 0) {
      source.selector = key;
      source.value.erase(0, key.size() + 1);
    } else if (!source.value.empty()) {
      source.selector = is_digest(lower(source.value)) ? "commit" : "ref";
    }
  }
  source.kind = kind ? *kind : guess_kind(source, base);
  return checked(source);
}

std::optional<Source> Source::read(const TomlTable& table, std::optional<Source> inherited) {
  const auto only_one = [&](const auto& keys) {
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      if (!table.has(keys.at(i)))
        continue;
      if (found)
        throw table.error(keys.at(i),
                          fmt::format("give `{}` or `{}`, not both", keys.at(*found), keys.at(i)));
      found = i;
    }
    return found;
  };

  std::optional<Source> source = std::move(inherited);
  if (const auto index = only_one(kind_keys)) {
    const auto kind = static_cast<Kind>(*index);
    // Another server for the same repository keeps the pinned tag.
    if (!source || kind != Kind::git || source->kind != Kind::git)
      source = Source{.kind = kind};
    source->location = table.required_string(kind_keys.at(*index));
  }
  if (!source)
    return std::nullopt;
  if (const auto index = only_one(selectors)) {
    source->selector = selectors.at(*index);
    source->value = table.required_string(source->selector);
  }
  if (source->kind == Kind::archive && source->selector.empty())
    throw table.error("url", "an archive needs its `sha256`").hint("`sha256sum FILE` prints it");
  try {
    return checked(*source);
  } catch (const Error& error) {
    throw table.error(source->selector, error.message())
        .because(error.cause())
        .hint(error.remedy());
  }
}

std::string Pin::version() const {
  const std::string start = revision.substr(0, 12);
  return tag.empty() ? start : fmt::format("{} ({})", tag, start);
}

bool is_remote(std::string_view location) {
  return !location.starts_with("file://") && contains(split(location, '/').front(), ":");
}

fs::path local_path(std::string_view location, const fs::path& base) {
  if (!location.starts_with("file://"))
    return (base / location).lexically_normal();
  std::string path;
  for (std::size_t i = 7; i < location.size(); ++i) {
    const std::string code = lower(location.substr(i + 1, 2));
    const bool is_escape = location[i] == '%' && code.size() == 2 &&
                           code.find_first_not_of("0123456789abcdef") == std::string::npos;
    path += is_escape ? static_cast<char>(std::stoi(code, nullptr, 16)) : location[i];
    i += is_escape ? 2 : 0;
  }
  return path;
}

bool is_digest(std::string_view text) {
  return (text.size() == 40 || text.size() == 64) &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

Mirrors::Mirrors(const std::vector<std::string>& rules) {
  for (const std::string& rule : rules) {
    const auto equals = rule.find('=');
    if (equals == std::string::npos || equals == 0 || equals + 1 == rule.size())
      throw Error(fmt::format("the mirror `{}` is not PREFIX=REPLACEMENT", rule))
          .hint("for example, `https://github.com/=https://git.example.org/github/`");
    std::string replacement = rule.substr(equals + 1);
    refuse_password(replacement);
    if (!is_remote(replacement))
      replacement = local_path(replacement, fs::current_path());
    rules_.emplace_back(rule.substr(0, equals), replacement);
  }
}

std::string Mirrors::apply(const std::string& location) const {
  std::string result = location;
  std::size_t longest = 0;
  for (const auto& [prefix, replacement] : rules_)
    if (location.starts_with(prefix) && prefix.size() >= longest) {
      longest = prefix.size();
      const bool lacks_slash =
          prefix.ends_with('/') && !replacement.ends_with('/') && !replacement.ends_with(':');
      result = replacement + (lacks_slash ? "/" : "") + location.substr(prefix.size());
    }
  return result;
}

} // namespace clforge::sdk
