#include "program/loader.hpp"

#include "base/text.hpp"
#include "program/build_error.hpp"
#include "program/cached_build.hpp"
#include "program/includes.hpp"
#include "program/plain_paths.hpp"

#include <algorithm>

namespace clforge {
namespace {

BuiltProgram built_or_throw(BuiltProgram built, std::string_view name, const BuildFlags& flags) {
  if (!built)
    throw build_error(name, flags.words, built.status, std::move(built.logs));
  return built;
}

// Without a log there is no telling why a build failed.
bool may_have_met_a_doubt(const BuiltProgram& failed) {
  const std::string logs = logs_text(failed.logs);
  return logs.empty() || contains(logs, doubt_marker);
}

// How well a bundle's binary suits a device.
enum class Fit { none, same_platform, exact };

Fit fit_of(const DeviceIdentity& built_for, const DeviceIdentity& device) {
  const auto matches = [&](std::string DeviceIdentity::* member) {
    return (built_for.*member).empty() || built_for.*member == device.*member;
  };
  if (!matches(&DeviceIdentity::platform))
    return Fit::none;
  return matches(&DeviceIdentity::device) && matches(&DeviceIdentity::driver_version)
             ? Fit::exact
             : Fit::same_platform;
}

// The sets of binaries, one a device, that are worth trying at this fit.
std::vector<std::vector<std::string>> binaries_to_try(const DriverBuild& driver,
                                                      const Bundle& bundle, Fit fit) {
  std::vector<std::vector<const std::string*>> candidates;
  std::size_t rounds = 0;
  for (cl_device_id device : driver.devices()) {
    const DeviceIdentity identity = identity_of(driver.api(), device);
    auto& own = candidates.emplace_back();
    for (const Fit wanted : {fit, Fit::exact}) {
      for (const Bundle::Binary& binary : bundle.binaries)
        if (fit_of(binary.built_for, identity) == wanted)
          own.push_back(&binary.bytes);
      if (wanted == fit)
        rounds = std::max(rounds, own.size());
    }
    if (own.empty())
      return {};
  }
  std::vector<std::vector<std::string>> sets(rounds);
  for (std::size_t round = 0; round < rounds; ++round)
    for (const auto& own : candidates)
      sets[round].push_back(*own[std::min(round, own.size() - 1)]);
  return sets;
}

std::string contents_text(const Bundle& bundle) {
  std::vector<std::string> forms;
  forms.reserve(bundle.binaries.size() + 2);
  for (const auto& [device, bytes] : bundle.binaries)
    forms.push_back("a binary for " +
                    join({device.platform, device.device, device.driver_version}, " / "));
  if (!bundle.spirv.empty())
    forms.emplace_back("SPIR-V");
  if (!bundle.source.empty())
    forms.emplace_back("source");
  return forms.empty() ? "nothing" : join(forms, "; ");
}

} // namespace

Loader::Loader(const Api& api, cl_context context, const BuildOptions& options, StoreBudget* budget)
    : driver_(api, context, options.devices), flags_(BuildFlags::parse(options.flags)),
      use_cache_(options.use_cache), budget_(budget) {}

BuiltProgram Loader::load(std::string bytes, const std::string& name,
                          const fs::path& folder) const {
  if (is_bundle(bytes))
    return load_bundle(decode_bundle(bytes, name), name);
  if (is_spirv(bytes))
    return load_spirv(bytes, name);
  if (contains(bytes, {"\0\0\0", 3}))
    throw Error("cannot load " + in_quotes(name))
        .because("it is neither source, SPIR-V nor a bundle")
        .hint("load a driver's own binary with `from_binary`");
  return load_sources({{std::move(bytes), name, folder}});
}

BuiltProgram Loader::load_sources(std::vector<Source> sources) const {
  if (sources.empty())
    throw Error("cannot build a program").because("no source was given");
  std::vector<std::string> names;
  for (Source& source : sources) {
    source.text = clean_text(std::move(source.text), source.name);
    names.push_back(source.name);
  }
  const std::string name = join(names, ", ");
  if (cl_device_id device = driver_.device_without_compiler())
    throw Error("cannot build " + in_quotes(name) + " for " + name_of(device))
        .because("it is source, and this device has no compiler")
        .hint("ship a bundle with a binary for it: `clforge compile --emit bundle`");
  return built_or_throw(try_sources(sources, flags_), name, flags_);
}

BuiltProgram Loader::load_binary(std::string_view bytes, const std::string& name) const {
  const std::vector<std::string> binaries(driver_.devices().size(), std::string(bytes));
  return built_or_throw(driver_.from_binaries(binaries, flags_.for_driver), name, flags_);
}

BuiltProgram Loader::load_spirv(std::string_view module, const std::string& name) const {
  if (cl_device_id device = driver_.device_without_spirv())
    throw Error("cannot load " + in_quotes(name) + " on " + name_of(device))
        .because("it is SPIR-V, and this device reports no IL support")
        .hint("ship the source too: `clforge compile --emit bundle`");
  return built_or_throw(try_spirv(module, flags_.for_driver), name, flags_);
}

BuiltProgram Loader::load_bundle(const Bundle& bundle, const std::string& name) const {
  // A compiled form would silently ignore an option that it was not made with.
  const auto lacks = [](const std::vector<std::string>& words, const std::string& word) {
    return std::find(words.begin(), words.end(), word) == words.end();
  };
  const auto added =
      std::find_if(flags_.words.begin(), flags_.words.end(), [&](const std::string& word) {
        return !word.starts_with("-I") && lacks(bundle.options, word);
      });
  const bool needs_source = added != flags_.words.end();
  if (needs_source && bundle.source.empty())
    throw Error("cannot load " + in_quotes(name) + " with " + in_quotes(*added))
        .because("the bundle was compiled without that option, and holds no source")
        .hint("give the option to `clforge compile`, or leave it out here");
  std::vector<std::string> words = bundle.options;
  if (needs_source) {
    std::erase_if(words, [&](const std::string& word) { return !lacks(flags_.words, word); });
    words.insert(words.end(), flags_.words.begin(), flags_.words.end());
  }
  const BuildFlags flags = BuildFlags::from_words(words);

  std::optional<BuiltProgram> last;
  const auto accepted = [&](BuiltProgram built) { return bool(last.emplace(std::move(built))); };
  const auto accepts_binary = [&](Fit fit) {
    const auto sets = binaries_to_try(driver_, bundle, fit);
    return !needs_source && std::any_of(sets.begin(), sets.end(), [&](const auto& set) {
      return accepted(driver_.from_binaries(set, flags.for_driver));
    });
  };
  const bool compiles = !driver_.device_without_compiler();
  const bool takes_spirv = compiles && !needs_source && !driver_.device_without_spirv();
  if (accepts_binary(Fit::exact) ||
      (takes_spirv && !bundle.spirv.empty() && accepted(try_spirv(bundle.spirv, flags.for_driver))))
    return std::move(*last);
  if (compiles && !bundle.source.empty())
    return built_or_throw(try_sources({{bundle.source, name}}, flags), name, flags);
  // Only the driver knows whether it takes what another of its versions or devices made.
  if (accepts_binary(Fit::same_platform) || last)
    return built_or_throw(std::move(*last), name, flags);
  throw Error("cannot load " + in_quotes(name) + " on " + name_of(driver_.devices().front()))
      .because("the device can use nothing in the bundle, which holds " + contents_text(bundle))
      .hint("add a binary for this device, or the source, with `clforge compile --emit bundle`");
}

BuiltProgram Loader::try_sources(const std::vector<Source>& sources,
                                 const BuildFlags& flags) const {
  // A computed include is nearly always reached, so trying without it would only cost a build.
  if (const auto inlined = inline_includes(sources, flags);
      inlined && !inlined->has_computed_include) {
    const auto build = [&] { return driver_.from_source(inlined->text, flags.for_driver); };
    BuiltProgram built =
        inlined->uses_clock ? build() : through_cache(inlined->text, flags.for_driver, build);
    if (built || !inlined->has_doubts || !may_have_met_a_doubt(built))
      return built;
  }
  const PlainPaths plain(sources, flags);
  BuiltProgram built = driver_.from_source(plain.text(), plain.options());
  for (BuildLog& log : built.logs)
    log.text = plain.restore_paths(std::move(log.text));
  return built;
}

BuiltProgram Loader::try_spirv(std::string_view module, const std::string& options) const {
  return through_cache(module, options, [&] { return driver_.from_spirv(module, options); });
}

BuiltProgram Loader::through_cache(std::string_view content, const std::string& options,
                                   const std::function<BuiltProgram()>& build) const {
  return use_cache_ ? build_through_cache(driver_, content, options, budget_, build) : build();
}

std::string Loader::name_of(cl_device_id device) const {
  return identity_of(driver_.api(), device).device;
}

} // namespace clforge
