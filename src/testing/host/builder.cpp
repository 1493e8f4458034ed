#include "testing/host/builder.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "support/run.hpp"
#include "testing/host/depfile.hpp"
#include "testing/test_group.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge::runner {
namespace {

using Stage = HostBuilder::Stage;

bool is_c(const HostSources& sources, const fs::path& file) {
  return sources.language.empty() || file != sources.files.front() ? file.extension() == ".c"
                                                                   : sources.language == "c";
}

void append(std::vector<std::string>& words, const std::vector<std::string>& more) {
  words.insert(words.end(), more.begin(), more.end());
}

// A test that sets one of these itself is left alone, since a second definition would warn.
std::vector<std::string> version_macros(int api, const HostSources& sources,
                                        const std::string& text) {
  const auto is_set = [&](const std::string& name) {
    const auto lines = split(text, '\n');
    return contains(join(sources.compile_options, " "), name) ||
           std::any_of(lines.begin(), lines.end(), [&](std::string_view line) {
             return contains(line, name) && contains(replace_all(line, "defined", ""), "define");
           });
  };
  const bool has_own = is_set("CL_TARGET_OPENCL_VERSION") || is_set("CL_HPP_TARGET_OPENCL_VERSION");
  if (has_own && sources.api.value_or(0) != 0 && !contains(text, "ifndef CL_TARGET_OPENCL_VERSION"))
    throw Error("the test has `api`, and its source or options define the OpenCL version too")
        .hint(
            "keep one of the two, or put the definition under `#ifndef CL_TARGET_OPENCL_VERSION`");
  if (api == 0 || (has_own && !sources.api))
    return {};
  std::vector<std::string> macros = {fmt::format("-DCL_TARGET_OPENCL_VERSION={}", api),
                                     fmt::format("-DCL_HPP_TARGET_OPENCL_VERSION={}", api)};
  // The bindings' own minimum is 2.0, and they refuse a target below it.
  if (api < 200 && !is_set("CL_HPP_MINIMUM_OPENCL_VERSION"))
    macros.push_back(fmt::format("-DCL_HPP_MINIMUM_OPENCL_VERSION={}", api));
  return macros;
}

RunResult run_tool(const std::vector<std::string>& words, const fs::path& folder,
                   const fs::path& scratch, Seconds timeout) {
  try {
    // Messages are matched, so they must be in English.
    return run({words, folder, {{"LC_ALL", "C"}, {"TMPDIR", scratch}}},
               {.timeout = timeout, .output_limit = 1 << 20});
  } catch (const Error& error) {
    throw CannotRun(
        Error(error).hint("host tests need a compiler: install one, or set CC and CXX"));
  }
}

std::optional<HostBuilder::Build> failure_of(const RunResult& result, Stage stage,
                                             const std::string& tool, const std::string& leak) {
  const std::string log(trim(result.errors));
  if (result.timed_out)
    return {{Stage::broke, fmt::format("`{}` ran out of time", tool)}};
  if (result.status.signal != 0 || result.status.code > 1 ||
      contains(log, "internal compiler error") || contains(log, "frontend command failed"))
    return {{Stage::broke, fmt::format("`{}` ended with {}\n{}", tool, result.status.text(), log)}};
  if (!leak.empty())
    return {{stage, leak}};
  if (!result.ok())
    return {{stage, log}};
  return std::nullopt;
}

} // namespace

HostBuilder::Build HostBuilder::build(const HostSources& sources, Goal goal, Seconds timeout) {
  KeyBuilder key;
  for (const fs::path& file : sources.files)
    key.add(file.native());
  key.add(fmt::format("{} {} {} {}", static_cast<int>(goal), sources.language, sources.standard,
                      sources.api.value_or(-1)));
  key.add(sources.folder.native())
      .add(Command{sources.compile_options}.text())
      .add(Command{sources.link_options}.text());

  std::unique_lock lock(mutex_);
  std::shared_future<Build>& entry = builds_[key.key()];
  if (!entry.valid())
    entry = std::async(std::launch::deferred, [=, this] { return make(sources, goal, timeout); });
  const std::shared_future<Build> shared = entry;
  lock.unlock();
  return shared.get();
}

HostBuilder::Build HostBuilder::build_empty(HostSources sources, Goal goal, Seconds timeout) {
  sources.language = is_c(sources, sources.files.front()) ? "c" : "c++";
  sources.files = {write_source("empty.c", "int main(void) { return 0; }\n")};
  return make(sources, goal, timeout);
}

fs::path HostBuilder::write_source(const std::string& name, std::string_view text) {
  fs::path path = new_folder() / name;
  write_file(path, text);
  return path;
}

HostBuilder::Build HostBuilder::make(const HostSources& sources, Goal goal, Seconds timeout) {
  const fs::path folder = new_folder();
  std::vector<std::string> objects;
  for (const fs::path& file : sources.files) {
    const fs::path object = folder / fmt::format("{}.o", objects.size());
    const fs::path depfile = folder / fmt::format("{}.d", objects.size());
    std::vector<std::string> words = compile_words(sources, file);
    append(words, {"-MD", "-MF", depfile});
    append(words, goal == Goal::syntax ? std::vector<std::string>{"-fsyntax-only"}
                                       : std::vector<std::string>{"-c", "-o", object});
    const RunResult result = run_tool(words, sources.folder, folder, timeout);
    if (auto failure = failure_of(result, Stage::compile_failed, words.front(),
                                  note_headers(depfile, sources.folder)))
      return *failure;
    objects.push_back(object);
  }
  if (goal == Goal::syntax)
    return {};

  const fs::path executable = folder / sources.files.front().stem().concat(".run");
  std::vector<std::string> words = link_words(sources, objects);
  append(words, {"-Wl,--trace", "-o", executable});
  const RunResult result = run_tool(words, sources.folder, folder, timeout);
  return failure_of(result, Stage::link_failed, words.front(),
                    note_libraries(result.output, sources.folder))
      .value_or(Build{Stage::done, "", executable});
}

std::vector<std::string> HostBuilder::compile_words(const HostSources& sources,
                                                    const fs::path& file) const {
  const Toolchain& tools = environment_.toolchain;
  const bool c = is_c(sources, file);
  std::vector<std::string> words = c ? tools.c_compiler : tools.cxx_compiler;
  for (const fs::path& folder : environment_.headers)
    append(words, {"-I", folder});
  append(words, c ? tools.c_flags : tools.cxx_flags);
  append(words, version_macros(sources.api.value_or(environment_.api), sources, read_file(file)));
  if (c) // Older compilers would invent a declaration that the headers lack.
    words.emplace_back("-Werror=implicit-function-declaration");
  if (!sources.standard.empty() && c != contains(sources.standard, "++"))
    words.push_back("-std=" + sources.standard);
  append(words, sources.compile_options);
  append(words, {"-x", c ? "c" : "c++", file});
  return words;
}

std::vector<std::string> HostBuilder::link_words(const HostSources& sources,
                                                 const std::vector<std::string>& objects) const {
  const Toolchain& tools = environment_.toolchain;
  const bool c = std::all_of(sources.files.begin(), sources.files.end(),
                             [&](const fs::path& file) { return is_c(sources, file); });
  std::vector<std::string> words = c ? tools.c_compiler : tools.cxx_compiler;
  append(words, c ? tools.c_flags : tools.cxx_flags);
  append(words, objects);
  append(words, tools.link_flags);
  for (const std::string& option : sources.link_options)
    if (option != "-lOpenCL")
      words.push_back(option);
  // A library with a name of its own would not be found when the program starts, or the system's
  // copy would.
  if (!environment_.library.empty())
    append(words, {"-Xlinker", "-rpath", "-Xlinker", environment_.library.parent_path()});
  // What a target's library needs in turn is on the target.
  if (environment_.target_library || !tools.triple.empty())
    words.emplace_back("-Wl,--allow-shlib-undefined");
  append(words, {environment_.library.empty() ? "-lOpenCL" : environment_.library.string(), "-lm",
                 "-pthread"});
  return words;
}

// These two return what to say if a file from outside the environment was used.

std::string HostBuilder::note_headers(const fs::path& depfile, const fs::path& folder) {
  std::string leak;
  const std::vector<fs::path>& own = environment_.headers;
  for (const fs::path& named : files_in_depfile(is_file(depfile) ? read_file(depfile) : "")) {
    const fs::path header = (folder / named).lexically_normal();
    if (header.parent_path().filename() != "CL")
      continue;
    // GCC may name a header by its real path.
    const bool is_own = std::any_of(own.begin(), own.end(), [&](const fs::path& root) {
      std::error_code ignored;
      return fs::equivalent(root / "CL" / header.filename(), header, ignored);
    });
    if (own.empty() || is_own) {
      const std::lock_guard lock(mutex_);
      use_.headers.insert(header);
    } else if (leak.empty()) {
      leak = fmt::format(
          "error: CL/{}: file not found in environment `{}`; the compiler fell back on `{}`",
          header.filename().native(), environment_.name, header.native());
    }
  }
  return leak;
}

std::string HostBuilder::note_libraries(std::string_view trace, const fs::path& folder) {
  for (const std::string_view line : split(trace, '\n')) {
    const fs::path named = folder / line;
    if (!is_file(named) ||
        !(named == environment_.library || named.filename().native().starts_with("libOpenCL.")))
      continue;
    if (!environment_.library.empty() && !fs::equivalent(named, environment_.library))
      return fmt::format("the linker used `{}`, which is not the library of environment `{}`", line,
                         environment_.name);
    const std::lock_guard lock(mutex_);
    use_.libraries.insert(fs::canonical(named));
  }
  return "";
}

fs::path HostBuilder::new_folder() {
  const std::lock_guard lock(mutex_);
  if (!scratch_)
    scratch_.emplace();
  fs::path folder = scratch_->path() / std::to_string(folders_made_++);
  fs::create_directory(folder);
  return folder;
}

EnvironmentUse HostBuilder::use() const {
  const std::lock_guard lock(mutex_);
  return {environment_.label(), use_.headers, use_.libraries};
}

} // namespace clforge::runner
