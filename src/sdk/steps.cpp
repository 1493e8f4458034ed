#include "sdk/steps.hpp"

#include "base/text.hpp"
#include "sdk/cmake_toolchain.hpp"

#include <fmt/core.h>

namespace clforge::sdk {
namespace {

using Words = std::vector<std::string>;

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

// "OPENCL_HEADERS_PREFIX" for "opencl-headers".
std::string prefix_variable(std::string name) {
  for (char& c : name)
    c = c == '-' ? '_' : static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  return name + "_PREFIX";
}

class StepWriter {
public:
  StepWriter(const Store& store, const Plan& plan, const Build& build, const fs::path& work)
      : store_(store), build_(build), work_(work),
        source_(build.recipe.subfolder.empty() ? work / "source"
                                               : work / "source" / build.recipe.subfolder),
        has_ccache_(find_program("ccache").has_value()) {
    named_ = {{"PREFIX", build.prefix}, {"SOURCE", source_}, {"BUILD", work / "build"}};
    for (const std::size_t need : build.needs) {
      prefixes_.push_back(plan[need].prefix);
      named_[prefix_variable(plan[need].recipe.name)] = plan[need].prefix;
    }
    if (build.system_llvm)
      named_["LLVM_PREFIX"] = build.system_llvm->prefix;
    else if (named_.contains("CLANG_PREFIX"))
      named_["LLVM_PREFIX"] = named_["CLANG_PREFIX"];
    std::vector<fs::path> runnable;
    runnable.reserve(build.tools.size());
    for (const std::size_t tool : build.tools)
      runnable.push_back(plan[tool].prefix);
    if (build.toolchain.triple.empty())
      runnable.insert(runnable.end(), prefixes_.begin(), prefixes_.end());
    set_variables(runnable);
    set_compiler_variables();
  }

  std::vector<Step> steps() {
    const Recipe& recipe = build_.recipe;
    for (const fs::path& patch : recipe.patches)
      add("patch", work_ / "source",
          {"patch", "-p1", "--forward", "--batch", "--fuzz=0", "--input", patch});
    add_script("before", recipe.before);
    if (recipe.builder == Recipe::Builder::cmake)
      add_cmake();
    else if (recipe.builder == Recipe::Builder::autotools)
      add_autotools();
    else if (recipe.builder == Recipe::Builder::make)
      add_make(options() +
               Words{"PREFIX=" + build_.prefix.native(), "prefix=" + build_.prefix.native()});
    add_script("build", recipe.commands);
    add_script("after", recipe.after);
    return std::move(steps_);
  }

private:
  void set_variables(const std::vector<fs::path>& runnable) {
    // These would bring other headers in, move the result, or get round the job limit.
    for (const char* name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "DESTDIR",
                             "MAKEFLAGS", "MFLAGS", "CMAKE_TOOLCHAIN_FILE", "CMAKE_INSTALL_MODE",
                             "CLFORGE_SDK", "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"})
      variables_.try_emplace(name);
    variables_.insert(named_.begin(), named_.end());
    set_search_path("PATH", runnable, {"bin"});
    set_search_path("PKG_CONFIG_PATH", prefixes_, {"lib/pkgconfig", "share/pkgconfig"});
    for (const char* name : {"CMAKE_PREFIX_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH"})
      set_search_path(name, {}, {});
    variables_["TMPDIR"] = work_ / "tmp";
    // A build that asks git for its version must not find a repository above the store.
    variables_["GIT_CEILING_DIRECTORIES"] = work_;
    variables_["CCACHE_BASEDIR"] = work_;
    variables_["CCACHE_TEMPDIR"] = work_ / "tmp";
    if (environment_variable("CCACHE_DIR").empty())
      variables_["CCACHE_DIR"] = store_.compiler_cache();
  }

  void set_search_path(const char* name, const std::vector<fs::path>& prefixes,
                       const Words& folders) {
    Words list;
    for (const fs::path& prefix : prefixes)
      for (const std::string& folder : folders)
        list.push_back(prefix / folder);
    if (auto own = store_.without_own_folders(environment_variable(name)); !own.empty())
      list.push_back(own);
    variables_[name] = list.empty() ? std::nullopt : std::optional(join(list, ":"));
  }

  // Make hands these to a shell, so they are quoted.
  void set_compiler_variables() {
    const Toolchain& toolchain = build_.toolchain;
    Words includes;
    Words libraries = {"-Wl,-rpath," + (build_.prefix / "lib").native()};
    for (const fs::path& prefix : prefixes_) {
      includes.push_back("-I" + (prefix / "include").native());
      libraries.push_back("-L" + (prefix / "lib").native());
      libraries.push_back("-Wl,-rpath," + (prefix / "lib").native());
    }
    const auto set = [&](const char* name, const Words& words) {
      variables_[name] = words.empty() ? std::nullopt : std::optional(Command{words}.text());
    };
    const Words launcher = has_ccache_ ? Words{"ccache"} : Words();
    set("CC", launcher + toolchain.c_compiler);
    set("CXX", launcher + toolchain.cxx_compiler);
    set("CPPFLAGS", includes);
    set("CFLAGS", toolchain.c_flags);
    set("CXXFLAGS", toolchain.cxx_flags);
    set("LDFLAGS", libraries + toolchain.link_flags);
  }

  // The recipe's options, with `${NAME}` replaced.
  Words options() const {
    Words options = build_.recipe.options;
    for (std::string& option : options)
      for (const auto& [name, value] : named_)
        option = replace_all(option, fmt::format("${{{}}}", name), value);
    return options;
  }

  void add_cmake() {
    const fs::path toolchain_file = work_ / "toolchain.cmake";
    write_file(toolchain_file,
               cmake_compiler_lines(build_.toolchain) + cmake_search_lines(prefixes_));
    Words libraries = {build_.prefix / "lib"};
    for (const fs::path& prefix : prefixes_)
      libraries.push_back(prefix / "lib");
    const fs::path folder = work_ / "build";
    Words configure = {"cmake",
                       "-S",
                       source_,
                       "-B",
                       folder,
                       "--no-warn-unused-cli",
                       "-G",
                       find_program("ninja", variables_["PATH"]) ? "Ninja" : "Unix Makefiles",
                       "-DCMAKE_TOOLCHAIN_FILE=" + toolchain_file.native(),
                       "-DCMAKE_BUILD_TYPE=Release",
                       "-DCMAKE_INSTALL_PREFIX=" + build_.prefix.native(),
                       "-DCMAKE_INSTALL_LIBDIR:STRING=lib",
                       "-DCMAKE_INSTALL_RPATH=" + join(libraries, ";"),
                       "-DCMAKE_INSTALL_RPATH_USE_LINK_PATH=ON",
                       "-DCMAKE_EXPORT_NO_PACKAGE_REGISTRY=ON",
                       "-DCMAKE_FIND_USE_PACKAGE_REGISTRY=OFF",
                       "-DBUILD_TESTING=OFF"};
    if (has_ccache_)
      configure = configure + Words{"-DCMAKE_C_COMPILER_LAUNCHER=ccache",
                                    "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache"};
    add("configure", work_, configure + options());
    // The toolchain file says all this already.
    for (const char* name : {"CC", "CXX", "CFLAGS", "CXXFLAGS", "LDFLAGS"})
      steps_.back().command.variables[name] = std::nullopt;
    add_parallel(work_, {"cmake", "--build", folder, "--parallel"});
    add("install", work_, {"cmake", "--install", folder});
  }

  void add_autotools() {
    if (!is_file(source_ / "configure"))
      add("configure", source_, {"autoreconf", "--install", "--force"});
    Words configure = {"./configure", "--prefix=" + build_.prefix.native(),
                       "--libdir=" + (build_.prefix / "lib").native()};
    if (!build_.toolchain.triple.empty())
      configure.push_back("--host=" + build_.toolchain.triple);
    add("configure", source_, configure + options());
    add_make({});
  }

  void add_make(const Words& arguments) {
    add_parallel(source_, Words{"make"} + arguments + Words{"-j"});
    add("install", source_, Words{"make", "install"} + arguments);
  }

  void add(const std::string& name, const fs::path& folder, const Words& words) {
    steps_.push_back({name, {words, folder, variables_}});
  }

  // The number of jobs follows `words`.
  void add_parallel(const fs::path& folder, const Words& words) {
    steps_.push_back({"build", {words, folder, variables_}, Step::Jobs::last_word});
  }

  // A command that does not mention JOBS is taken to use one.
  void add_script(const std::string& name, const Words& lines) {
    for (const std::string& line : lines)
      steps_.push_back({name,
                        {Words{"sh", "-ec", line, "sh"} + options(), source_, variables_},
                        contains(line, "JOBS") ? Step::Jobs::variable : Step::Jobs::one});
  }

  const Store& store_;
  const Build& build_;
  fs::path work_;
  fs::path source_;
  bool has_ccache_;
  std::vector<fs::path> prefixes_;           // Of the needs.
  std::map<std::string, std::string> named_; // What `${NAME}` stands for.
  Variables variables_;
  std::vector<Step> steps_;
};

} // namespace

Command Step::command_for(unsigned count) const {
  Command result = command;
  result.variables["JOBS"] = std::to_string(count);
  if (jobs == Jobs::last_word)
    result.words.push_back(std::to_string(count));
  return result;
}

std::vector<Step> steps_of(const Store& store, const Plan& plan, const Build& build,
                           const fs::path& work) {
  fs::create_directory(work / "tmp");
  fs::create_directory(work / "build");
  return StepWriter(store, plan, build, work).steps();
}

} // namespace clforge::sdk
