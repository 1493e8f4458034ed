#include "target/address.hpp"

#include "base/text.hpp"

#include <clforge/error.hpp>

#include <fmt/core.h>

namespace clforge {

TargetAddress TargetAddress::parse(std::string_view text) {
  text = trim(text);
  const std::size_t colon = text.find(':');
  const std::string kind = lower(text.substr(0, colon));
  const std::string place(colon == std::string_view::npos ? "" : text.substr(colon + 1));
  const std::string name = place.empty() ? kind : kind + ":" + place;
  const auto refusal = [&](const char* cause) {
    return Error(in_quotes(text) + " is no target")
        .because(cause)
        .hint("use `ssh:HOST`, `adb`, `adb:SERIAL`, `slurm`, `slurm:PARTITION` or `local`");
  };
  // An unset variable in `adb:$SERIAL` must not choose whichever device there is.
  if (colon != std::string_view::npos && place.empty())
    throw refusal("nothing follows the colon");

  if (name == "local")
    return {Kind::local, name, {"sh"}};
  if (kind == "ssh") {
    if (place.empty() || place.starts_with('-'))
      throw refusal(place.empty() ? "it names no host" : "a host's name cannot start with a dash");
    const std::string host = place.starts_with("//") ? name : place;
    // As scp does, this leaves out what the user's settings add for a login.
    return {Kind::ssh,
            name,
            {"ssh", "-T", "-x", "-oEscapeChar=none", "-oForwardAgent=no", "-oRemoteCommand=none",
             "-oClearAllForwardings=yes", "-oPermitLocalCommand=no", "--", host, "sh"},
            fmt::format("check that `ssh {}` logs in", shell_quote(host))};
  }
  if (kind == "adb") {
    std::vector<std::string> shell = {"adb", "shell", "-T", "-e", "none", "sh"};
    if (!place.empty())
      shell.insert(shell.begin() + 1, {"-s", place});
    return {Kind::adb, name, shell, "`adb devices` must list it, with Android 7 or later"};
  }
  if (kind == "slurm") {
    std::vector<std::string> shell = {"srun",       "--unbuffered",       "--nodes=1",
                                      "--ntasks=1", "--job-name=clforge", "sh"};
    if (!place.empty())
      shell.insert(shell.end() - 1, "--partition=" + place);
    return {Kind::slurm, name, shell, "see `sinfo`; srun takes options from SLURM_* variables"};
  }
  throw refusal("its kind is unknown");
}

std::vector<TargetAddress> parse_targets(const std::vector<std::string>& texts) {
  std::vector<TargetAddress> addresses;
  std::map<std::string, unsigned> mentions;
  for (const std::string& text : texts) {
    TargetAddress address = TargetAddress::parse(text);
    const unsigned count = ++mentions[address.name];
    if (count > 1 && address.kind != TargetAddress::Kind::slurm)
      continue;
    if (count > 1)
      address.name += fmt::format(" #{}", count);
    addresses.push_back(std::move(address));
  }
  return addresses;
}

} // namespace clforge
