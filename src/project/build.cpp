#include "project/build.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "project/ninja.hpp"
#include "project/templates.hpp"
#include "sdk/cmake_toolchain.hpp"
#include "support/file_lock.hpp"
#include "support/installation.hpp"
#include "support/run.hpp"
#include "support/suggestion.hpp"
#include "support/terminal.hpp"
#include "target/cross_build.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge {
namespace {

std::string content_if_any(const fs::path& file) {
  return is_file(file) ? read_file(file) : "";
}

// What FindOpenCL's variables cannot say: further header folders, and the API version.
std::string environment_lines(const Environment& environment) {
  std::string lines;
  for (const fs::path& folder : environment.headers)
    lines += fmt::format("include_directories(SYSTEM {})\n", sdk::cmake_quote(folder.native()));
  // What a target's library needs in turn is on the target.
  if (environment.target_library || !environment.toolchain.triple.empty())
    lines += "add_link_options(LINKER:--allow-shlib-undefined)\n";
  // The default is that of the headers too, and leaves the choice to the code.
  if (environment.api != Environment().api)
    lines += fmt::format("add_compile_definitions(CL_TARGET_OPENCL_VERSION={})\n", environment.api);
  return lines;
}

fs::path own_package() {
  return executable_path().parent_path().parent_path() / CLFORGE_PACKAGE_DIR;
}

// Leads CMake to this copy of clforge. With `-D` a project that does not use it would get warnings.
std::string package_lines(const fs::path& package) {
  const fs::path command = executable_path();
  return fmt::format("set(clforge_DIR {} CACHE PATH \"\" FORCE)\n"
                     "set(CLFORGE_COMMAND {} CACHE FILEPATH \"\" FORCE)\n"
                     "set(CMAKE_EXPORT_COMPILE_COMMANDS ON CACHE BOOL \"\" FORCE)\n",
                     sdk::cmake_quote(package.native()), sdk::cmake_quote(command.native()));
}

// clforge's CMake package, with a libclforge for another machine in the place of its own.
std::string cross_package(const Toolchain& toolchain) {
  const CrossParts parts = cross_build(toolchain);
  return fmt::format(R"(include(CMakeFindDependencyMacro)
find_dependency(OpenCL)
if(NOT TARGET clforge::program)
  add_library(clforge::program SHARED IMPORTED)
  set_target_properties(clforge::program PROPERTIES IMPORTED_LOCATION {}
    INTERFACE_INCLUDE_DIRECTORIES {}
    INTERFACE_LINK_LIBRARIES OpenCL::OpenCL INTERFACE_COMPILE_FEATURES cxx_std_17)
endif()
include({})
)",
                     sdk::cmake_quote(parts.library.native()),
                     sdk::cmake_quote(parts.headers.native()),
                     sdk::cmake_quote((own_package() / "clforge-functions.cmake").native()));
}

// One build folder, which is locked while this lives.
class BuildTree {
public:
  BuildTree(const Manifest& manifest, const BuildSettings& settings)
      : project_(manifest.folder()), settings_(settings),
        folder_(build_folder_of(manifest, settings)), own_(prepared(project_, folder_)),
        lock_(own_ / "lock", FileLock::Mode::exclusive, in_quotes(display_path(folder_))) {}

  const fs::path& folder() const { return folder_; }

  void configure() const {
    const Setup setup = wanted_setup();
    const std::string presets = hash_of(content_if_any(project_ / "CMakePresets.json") +
                                        content_if_any(project_ / "CMakeUserPresets.json"));
    const std::string earlier = content_if_any(own_ / "setup");
    if (earlier == setup.key && content_if_any(own_ / "presets") == presets &&
        is_file(folder_ / "build.ninja") && is_file(folder_ / "CMakeCache.txt") &&
        CMakeModel::is_in(folder_))
      return;

    for (const auto& [tool, package] : {std::pair("cmake", "cmake"), {"ninja", "ninja-build"}})
      if (!find_program(tool))
        throw Error("cannot build the project")
            .because(in_quotes(tool) + " is not on PATH")
            .hint(fmt::format("install it (Debian: {})", package));
    // CMake keeps the compilers and libraries that it once found, and the project's old place.
    if (!earlier.empty() && earlier != setup.key) {
      print_to_stderr(fmt::format("note: `{}` was set up with other tools or in another place, so "
                                  "it is configured afresh\n",
                                  display_path(folder_)));
      for (const char* name : {"CMakeCache.txt", "CMakeFiles"})
        fs::remove_all(folder_ / name);
    }
    fs::remove(own_ / "presets");
    write_file(own_ / "setup", setup.key);
    for (const auto& [file, content] : setup.files)
      write_file(file, content);
    CMakeModel::request_in(folder_);
    run_cmake(setup);
    write_file(own_ / "presets", presets);
  }

private:
  struct Setup {
    std::map<std::string, std::string> definitions;
    std::map<fs::path, std::string> files;
    std::string key;
  };

  static fs::path prepared(const fs::path& project, const fs::path& folder) {
    if (!is_file(project / "CMakeLists.txt"))
      throw Error("cannot build the project")
          .because(fmt::format("`{}` has no CMakeLists.txt", project.native()))
          .hint("`clforge init` writes one");
    std::error_code failure;
    fs::create_directories(folder / ".clforge", failure);
    if (failure)
      throw Error("cannot make the build folder " + in_quotes(folder.native()))
          .because(failure.message());
    return folder / ".clforge";
  }

  Setup wanted_setup() const {
    const Environment& environment = settings_.environment;
    const bool is_cross = !environment.toolchain.triple.empty();
    Setup setup = {
        .files = {{own_ / "cache.cmake", package_lines(is_cross ? own_ : own_package())}}};
    const auto add_file = [&](const char* variable, const char* name, std::string content) {
      setup.definitions[variable] = own_ / name;
      setup.files[own_ / name] = std::move(content);
    };
    // The machine's own compilers are left to CMake, and so to the project's presets.
    const std::string compilers = sdk::cmake_compiler_lines(environment.toolchain);
    if (compilers != sdk::cmake_compiler_lines(Toolchain::of_host()))
      add_file("CMAKE_TOOLCHAIN_FILE", "toolchain.cmake", compilers);
    if (const std::string lines = environment_lines(environment); !lines.empty())
      add_file("CMAKE_PROJECT_INCLUDE", "environment.cmake", "include_guard(GLOBAL)\n" + lines);
    for (const fs::path& folder : environment.headers)
      if (is_file(folder / "CL/cl.h"))
        setup.definitions.try_emplace("OpenCL_INCLUDE_DIR", folder);
    if (!environment.library.empty())
      setup.definitions["OpenCL_LIBRARY"] = environment.library;
    if (is_cross) {
      setup.files[own_ / "clforge-config.cmake"] = cross_package(environment.toolchain);
      setup.files[own_ / "clforge-config-version.cmake"] =
          fmt::format("set(PACKAGE_VERSION {})\n"
                      "if(NOT PACKAGE_FIND_VERSION VERSION_GREATER PACKAGE_VERSION)\n"
                      "  set(PACKAGE_VERSION_COMPATIBLE ON)\nendif()\n",
                      version());
    }
    if (!environment.emulator.empty())
      setup.definitions["CMAKE_CROSSCOMPILING_EMULATOR"] = join(environment.emulator, ";");
    for (const auto& [name, value] : settings_.definitions)
      setup.definitions[name] = value;

    KeyBuilder key;
    for (const auto& [file, content] : setup.files)
      key.add(content);
    key.add(project_.native()).add(compilers);
    key.add(content_if_any(environment.toolchain.cmake_file));
    for (const auto& [name, value] : setup.definitions)
      key.add(name).add(value);
    setup.key = key.key();
    return setup;
  }

  BuildFailed failure(std::string_view said) const {
    print_to_stderr(said);
    Error error("CMake cannot configure the project");
    const std::size_t odd = project_.native().find_first_of("#;\"\\");
    if (odd == std::string::npos)
      return BuildFailed(error);
    return BuildFailed(std::move(error).hint(fmt::format(
        "CMake trips over `{}` in a path; rename that folder", project_.native()[odd])));
  }

  bool has_preset() const {
    if (!is_file(project_ / "CMakePresets.json") && !is_file(project_ / "CMakeUserPresets.json"))
      return false;
    const RunResult listed = run({{"cmake", "--list-presets"}, project_});
    if (!listed.ok())
      throw failure(listed.errors);
    return contains(listed.output, "\n  \"" + settings_.configuration() + "\"");
  }

  void run_cmake(const Setup& setup) const {
    const std::string type = settings_.release ? "Release" : "Debug";
    // As variables these are defaults, which a preset can override.
    Command command = {
        {"cmake", "-S", project_, "-B", folder_, "-GNinja", "-C", own_ / "cache.cmake",
         has_preset() ? "--preset=" + settings_.configuration() : "-DCMAKE_BUILD_TYPE=" + type},
        project_,
        {{"CMAKE_BUILD_TYPE", type}, {"CMAKE_COLOR_DIAGNOSTICS", "ON"}}};
    for (const auto& [name, value] : setup.definitions)
      command.words.push_back(fmt::format("-D{}={}", name, value));
    if (setup.definitions.contains("CMAKE_TOOLCHAIN_FILE"))
      for (const char* name : {"CC", "CXX", "CFLAGS", "CXXFLAGS", "LDFLAGS"})
        command.variables.try_emplace(name);

    ProgressLine progress;
    progress.show("Configuring " + display_path(folder_));
    const RunResult result = run(command, {.merge_errors = settings_.verbose, .may_prompt = true});
    const std::string said =
        settings_.verbose ? command.text() + "\n" + result.output : result.errors;
    if (!result.ok())
      throw failure(said);
    print_to_stderr(said);
  }

  fs::path project_;
  const BuildSettings& settings_;
  fs::path folder_;
  fs::path own_; // clforge's files in it.
  FileLock lock_;
};

// A compiler falls back on the system's copy of a header that the environment lacks.
void refuse_foreign_headers(const fs::path& folder, const Environment& environment) {
  if (environment.headers.empty())
    return;
  for (const fs::path& header : included_files(folder)) {
    const auto is_own = [&](const fs::path& root) {
      std::error_code absent;
      return fs::equivalent(root / "CL" / header.filename(), header, absent);
    };
    if (header.parent_path().filename() == "CL" &&
        std::none_of(environment.headers.begin(), environment.headers.end(), is_own))
      throw BuildFailed(Error(fmt::format("the environment `{}` has no CL/{}", environment.name,
                                          header.filename().native()))
                            .because("the compiler fell back on " + in_quotes(header.native()))
                            .hint("add a folder that has it to the environment's `headers`"));
  }
}

// For a CMakeLists.txt that knows nothing of the manifest.
void check_kernels(const Manifest& manifest) {
  const RunResult result = run({{executable_path(), "check"}, manifest.folder()});
  print_to_stderr(result.output + (result.ok() ? "" : result.errors));
  if (!result.ok())
    throw BuildFailed(Error("the build failed"));
}

} // namespace

Manifest require_manifest() {
  if (auto manifest = Manifest::find())
    return std::move(*manifest);
  throw Error("this folder is in no project")
      .because("there is no clforge.toml here or above")
      .hint("start one with `clforge new NAME`, or with `clforge init` for existing code");
}

fs::path build_folder_of(const Manifest& manifest, const BuildSettings& settings) {
  const Environment& environment = settings.environment;
  const std::string name = environment.name == "host" ? "" : environment.name + "-";
  const Toolchain& toolchain = environment.toolchain;
  return manifest.folder() / "build" /
         (name + (toolchain.is_automatic ? toolchain.triple + "-" : "") + settings.configuration());
}

CMakeModel build_project(const Manifest& manifest, const BuildSettings& settings) {
  const BuildTree tree(manifest, settings);
  tree.configure();
  const auto build = [&](std::vector<std::string> targets) {
    if (!run_ninja(tree.folder(), {std::move(targets), settings.jobs, settings.verbose}))
      throw BuildFailed(Error("the build failed"));
  };
  build({});
  CMakeModel model = CMakeModel::read(tree.folder());
  if (!settings.program.empty())
    build({"--", choose_program(manifest, model, settings.program).name});
  refuse_foreign_headers(tree.folder(), settings.environment);
  if (!model.checks_kernels && !manifest.kernels.files.empty())
    check_kernels(manifest);
  return model;
}

CMakeModel configure_project(const Manifest& manifest, const BuildSettings& settings) {
  const BuildTree tree(manifest, settings);
  tree.configure();
  if (!run_ninja(tree.folder(), {.words = {"build.ninja"}, .verbose = settings.verbose}))
    throw BuildFailed(Error("CMake cannot configure the project"));
  return CMakeModel::read(tree.folder());
}

void clean_project(const Manifest& manifest, const BuildSettings& settings) {
  if (!is_file(build_folder_of(manifest, settings) / "build.ninja"))
    return;
  const BuildTree tree(manifest, settings);
  // A tree that was copied with its project still names the original's files.
  tree.configure();
  if (!run_ninja(tree.folder(), {.words = {"-t", "clean"}, .verbose = settings.verbose}))
    throw Error("cannot clean " + in_quotes(display_path(tree.folder())));
}

const Artifact& choose_program(const Manifest& manifest, const CMakeModel& model,
                               const std::string& name) {
  std::vector<std::string> names;
  for (const Artifact& program : model.programs) {
    if (name.empty() ? model.programs.size() == 1 || program.name == program_name(manifest.name)
                     : program.name == name)
      return program;
    names.push_back(program.name);
  }
  if (names.empty())
    throw Error("the project has no program").hint("add one with `add_executable`");
  if (name.empty())
    throw Error("the project has several programs: " + join(names, ", "))
        .hint("choose one with `--program NAME`");
  throw Error("the project has no program " + in_quotes(name)).hint(suggestion(name, names));
}

} // namespace clforge
