#include "sdk/operations.hpp"

#include "base/text.hpp"
#include "sdk/builder.hpp"
#include "sdk/report.hpp"
#include "sdk/trial.hpp"
#include "support/parallel.hpp"
#include "support/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>

namespace clforge::sdk {
namespace {

constexpr unsigned sources_at_once = 8;

Mirrors mirrors_of(const Request& request) {
  std::vector<std::string> rules = words(environment_variable("CLFORGE_MIRRORS"));
  rules.insert(rules.end(), request.mirrors.begin(), request.mirrors.end());
  return Mirrors(rules);
}

// A source from the command line, as the lock file keeps it: a path inside the project is relative
// to the project, so that it holds in every clone.
Source source_argument(std::string_view text, const fs::path& project) {
  Source source = Source::parse(text, fs::current_path());
  if (!is_remote(source.location)) {
    const fs::path path = local_path(source.location, fs::current_path());
    source.location = !project.empty() && is_within(path, project)
                          ? "." / path.lexically_relative(project)
                          : path;
  }
  return source;
}

// One change to an SDK, from taking the locks to changing over.
class Change {
public:
  Change(const Scope& scope, const Request& request)
      : request_(request), recipes_(scope.recipes), sdk_(store_, scope),
        store_lock_(store_.lock(FileLock::Mode::shared)), sdk_lock_(sdk_.lock()),
        old_lock_(Lockfile::read(sdk_.lock_file())), lock_(old_lock_),
        fetcher_(store_, sdk_.lock_file().parent_path(), mirrors_of(request), request.offline) {
    for (const std::string& name : request.names)
      recipes_.get(name);
    // A table that has left the manifest takes its component with it.
    const auto is_gone = [&](const std::string& name) { return !recipes_.has(name); };
    for (auto& [sdk, names] : lock_.requested)
      std::erase_if(names, is_gone);
    std::erase_if(lock_.overrides, [&](const auto& entry) { return is_gone(entry.first); });
    read_overrides();
  }

  const InstalledSdk& sdk() const { return sdk_; }
  const Recipes& recipes() const { return recipes_; }
  Names& requested() { return lock_.requested[sdk_.scope().sdk_name()]; }

  // All that the SDK will hold.
  Names components() { return components_of(sdk_.scope().sdk_name(), requested()); }

  // Brings the SDK in line with `requested`, moving the `followed` components to their newest.
  Outcome apply(const Names& followed = {}) {
    const auto start = Clock::now();
    const auto pins = resolve(followed);
    record(pins);
    const Plan plan = make_plan(store_, recipes_, pins, sdk_.scope().toolchain);
    check_prerequisites(store_, plan);

    Outcome outcome{.before = sdk_.current()};
    const bool runs_here = sdk_.scope().toolchain.triple.empty();
    // The loader's build is one long compile, which leaves a job free.
    const bool builds_loader = std::any_of(plan.begin(), plan.end(), [&](const Build& build) {
      return build.recipe.name == "icd-loader" && !store_.is_complete(build.id);
    });
    std::future<void> rehearsal;
    if (runs_here && builds_loader && request_.jobs > 1)
      rehearsal = std::async(std::launch::async, rehearse_kernel);
    const std::size_t built = build_missing(store_, fetcher_, plan, request_.jobs);
    outcome.after = sdk_.activate(plan, lock_, outcome.before);
    if (rehearsal.valid())
      rehearsal.wait();
    // Builds that came from the store were tried when they were made.
    outcome.kernel_failed = built > 0 && runs_here && !try_kernel(outcome.after);
    report("Finished", fmt::format("{}, {} built, in {:.2f} s", counted(plan.size(), "component"),
                                   built, Seconds(Clock::now() - start).count()));
    return outcome;
  }

private:
  void read_overrides() {
    for (const std::string& name : request_.from_source)
      lock_.overrides.try_emplace(name, recipes_.get(name).source);
    for (const std::string& argument : request_.sources) {
      const auto equals = argument.find('=');
      if (equals == std::string::npos)
        throw Error(fmt::format("`--source {}` does not name a component", argument))
            .hint("write `--source NAME=PATH_OR_URL`");
      const std::string name = recipes_.get(argument.substr(0, equals)).name;
      if (equals + 1 == argument.size()) {
        lock_.overrides.erase(name);
        continue;
      }
      const Source& source = lock_.overrides[name] =
          source_argument(argument.substr(equals + 1), sdk_.scope().project);
      // Naming a file means what it holds now. Any other source keeps its pin until an update.
      if (source.kind == Source::Kind::archive && !is_remote(source.location) && !request_.locked)
        lock_.pins.erase(name);
    }
    for (const auto& [name, source] : lock_.overrides)
      recipes_.get(name).override_source(source);
  }

  // The host's SDK also holds every component that the manifest has a table for.
  Names components_of(const std::string& sdk, Names names) const {
    if (sdk == Scope().sdk_name())
      for (const std::string& name : sdk_.scope().recipes.keys())
        names.insert(name);
    const auto all = recipes_.closure(names);
    return {all.begin(), all.end()};
  }

  std::map<std::string, Pin> resolve(const Names& followed) {
    std::map<std::string, Pin> pins;
    std::vector<const Recipe*> open;
    for (const std::string& name : components()) {
      const Recipe& recipe = recipes_.get(name);
      const auto locked = lock_.pins.find(name);
      if (recipe.use_system)
        pins[name] = {.source = "system"};
      else if (locked != lock_.pins.end() && locked->second.source == recipe.source.text() &&
               !followed.contains(name))
        pins[name] = locked->second;
      else if (request_.locked && recipe.source.kind != Source::Kind::folder)
        throw stale_lock(fmt::format("it does not pin `{}` from this source", name));
      else
        open.push_back(&recipe);
    }
    std::vector<Pin> found(open.size());
    parallel_for(open.size(), sources_at_once, [&](std::size_t i, unsigned) {
      found[i] =
          followed.contains(open[i]->name) ? fetcher_.follow(*open[i]) : fetcher_.resolve(*open[i]);
    });
    for (std::size_t i = 0; i < open.size(); ++i)
      pins[open[i]->name] = found[i];
    return pins;
  }

  // Puts the pins in the lock, and drops those that no SDK of the project uses.
  void record(const std::map<std::string, Pin>& pins) {
    Names used = components_of(Scope().sdk_name(), {});
    for (const auto& [sdk, names] : lock_.requested)
      used.merge(components_of(sdk, names));
    for (const auto& [name, pin] : pins)
      lock_.pins[name] = pin;
    std::erase_if(lock_.pins, [&](const auto& entry) {
      return !used.contains(entry.first) || !is_digest(entry.second.revision);
    });
    std::erase_if(lock_.requested, [](const auto& entry) { return entry.second.empty(); });
    if (request_.locked && lock_ != old_lock_)
      throw stale_lock("it does not agree with the manifest and the command line");

    for (const std::string& argument : request_.sources)
      if (const std::string name(split(argument, '=').front());
          !pins.contains(name) && lock_.overrides.contains(name))
        report("Remembered", fmt::format("the source of {}, which is not installed", name));
  }

  Error stale_lock(const std::string& cause) const {
    return Error(fmt::format("`{}` would have to change", display_path(sdk_.lock_file())))
        .because(cause)
        .hint("run the command without `--locked`");
  }

  const Request& request_;
  Store store_;
  Recipes recipes_;
  InstalledSdk sdk_;
  FileLock store_lock_;
  FileLock sdk_lock_;
  Lockfile old_lock_;
  Lockfile lock_;
  Fetcher fetcher_;
};

void require_installed(Change& change, const std::vector<std::string>& names) {
  const Names components = change.components();
  if (components.empty())
    change.sdk().require_current();
  for (const std::string& name : names)
    if (!components.contains(name))
      throw Error(fmt::format("`{}` is not installed", name))
          .hint("`clforge sdk list` shows what is");
}

} // namespace

std::string Outcome::changes() const {
  const auto old = before ? before->components : decltype(after.components)();
  std::string text;
  for (const auto& [name, component] : old)
    if (!after.components.contains(name))
      text += fmt::format("- {} {}\n", name, component.version);
  for (const auto& [name, component] : after.components) {
    if (!old.contains(name))
      text += fmt::format("+ {} {}\n", name, component.version);
    else if (old.at(name).version != component.version)
      text += fmt::format("~ {} {} -> {}\n", name, old.at(name).version, component.version);
    else if (old.at(name).build != component.build)
      text += fmt::format("~ {} {}, another build\n", name, component.version);
  }
  return text;
}

Outcome install(const Scope& scope, const Request& request) {
  Change change(scope, request);
  Names names(request.names.begin(), request.names.end());
  names.insert(request.from_source.begin(), request.from_source.end());
  if (names.empty() && (!request.locked || change.components().empty()))
    names = default_components();
  change.requested().merge(names);
  return change.apply();
}

Outcome update(const Scope& scope, const Request& request) {
  Change change(scope, request);
  require_installed(change, request.names);
  return change.apply(request.names.empty() ? change.components()
                                            : Names(request.names.begin(), request.names.end()));
}

Outcome remove(const Scope& scope, const Request& request) {
  Change change(scope, request);
  require_installed(change, request.names);
  for (const std::string& name : request.names)
    change.requested().erase(name);

  const Names left = change.components();
  for (const std::string& name : request.names) {
    if (!left.contains(name))
      continue;
    std::vector<std::string> users;
    std::copy_if(left.begin(), left.end(), std::back_inserter(users), [&](const auto& other) {
      const auto& needs = change.recipes().get(other).needs;
      return std::find(needs.begin(), needs.end(), name) != needs.end();
    });
    Error error(fmt::format("cannot remove `{}`", name));
    if (users.empty())
      throw std::move(error).because("the manifest asks for it").hint("delete its `[sdk]` table");
    throw std::move(error)
        .because("it is needed by " + join(users, ", "))
        .hint("remove those with it");
  }
  return change.apply();
}

Outcome roll_back(const Scope& scope) {
  const Store store;
  const InstalledSdk sdk(store, scope);
  const FileLock store_lock = store.lock(FileLock::Mode::shared);
  const FileLock sdk_lock = sdk.lock();
  const Generation now = sdk.require_current();
  const auto earlier = Generation::read(now.folder.parent_path() / now.previous);
  if (!earlier)
    throw Error("there is no earlier SDK to go back to")
        .because(now.previous.empty() ? "this is the first" : "`clforge sdk gc` has deleted it");

  // What the project's other SDKs ask for stays as it is.
  Lockfile lock = Lockfile::read(sdk.lock_file());
  Lockfile then = earlier->lock();
  lock.requested.erase(scope.sdk_name());
  lock.requested.insert(then.requested.extract(scope.sdk_name()));
  for (const auto* generation : {&now, &*earlier})
    for (const auto& [name, component] : generation->components)
      if (earlier->components.contains(name) || lock.requested.size() < 2) {
        lock.pins.erase(name);
        lock.overrides.erase(name);
      }
  lock.pins.merge(then.pins);
  lock.overrides.merge(then.overrides);
  sdk.switch_to(earlier->folder, lock);
  return {.before = now, .after = *earlier};
}

} // namespace clforge::sdk
