#include "target/cross_build.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/user_folders.hpp"
#include "support/file_lock.hpp"
#include "support/folder_walk.hpp"
#include "support/installation.hpp"
#include "support/parallel.hpp"
#include "support/run.hpp"
#include "support/terminal.hpp"

#include <clforge/error.hpp>

#include <fmt/core.h>

namespace clforge {
namespace {

using Words = std::vector<std::string>;

// Most of a file's compile time goes on these.
constexpr const char* common_headers = R"(#include <algorithm>
#include <array>
#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>
)";

std::string library_name() {
  return fmt::format("libclforge.so.{}", split(version(), '.').front());
}

Words joined(std::initializer_list<Words> lists) {
  Words all;
  for (const Words& list : lists)
    all.insert(all.end(), list.begin(), list.end());
  return all;
}

class Builder {
public:
  Builder(const Toolchain& toolchain, fs::path source, fs::path work)
      : toolchain_(toolchain), source_(std::move(source)), work_(std::move(work)) {}

  void build_into(const fs::path& folder) const {
    const Words agent = words(read_file(source_ / "clforge-agent.txt"));
    const Words library = words(read_file(source_ / "clforge_program.txt"));
    std::set<std::string> distinct(agent.begin(), agent.end());
    distinct.insert(library.begin(), library.end());
    const Words files(distinct.begin(), distinct.end());

    // GCC and Clang both take a precompiled header from beside the one that `-include` names.
    const fs::path header = work_ / "common.hpp";
    write_file(header, common_headers);
    compile({"-x", "c++-header", header, "-o", header.native() + ".gch"});
    parallel_for(files.size(), available_cores(), [&](std::size_t i, unsigned) {
      compile({"-include", header, "-c", source_ / files[i], "-o", object_of(files[i])});
    });

    const Words libraries = {"-static-libstdc++", "-static-libgcc", "-Wl,--exclude-libs,ALL"};
    link(agent, joined({libraries, {"-pie", "-o", folder / "clforge-agent"}}));
    link(library, {"-shared", "-Wl,-soname," + library_name(), "-Xlinker",
                   "--version-script=" + (source_ / "program/exports.map").native(), "-o",
                   folder / library_name()});
    fs::create_directory(folder / "include");
    fs::copy(source_ / "clforge" / "", folder / "include/clforge");
  }

private:
  fs::path object_of(const std::string& file) const {
    return work_ / (replace_all(file, "/", "-") + ".o");
  }

  void compile(const Words& arguments) const {
    call(joined({{"-std=c++20", "-O1", "-DNDEBUG", "-w", "-fPIC", "-fvisibility=hidden",
                  "-fvisibility-inlines-hidden", "-D_FILE_OFFSET_BITS=64",
                  "-DCL_TARGET_OPENCL_VERSION=300", "-DCL_USE_DEPRECATED_OPENCL_1_1_APIS",
                  "-DCL_USE_DEPRECATED_OPENCL_1_2_APIS", "-I", source_},
                 arguments}));
  }

  void link(Words files, const Words& arguments) const {
    for (std::string& file : files)
      file = object_of(file);
    call(joined({files, toolchain_.link_flags, arguments, {"-s", "-ldl"}}));
  }

  // The toolchain's flags come first, so that ours win.
  void call(const Words& arguments) const {
    const RunResult result =
        run({joined({toolchain_.cxx_compiler, toolchain_.cxx_flags, {"-pthread"}, arguments})},
            {.merge_errors = true, .output_limit = 2048});
    if (!result.ok())
      throw Error("cannot build the agent for " + toolchain_.triple)
          .because(std::string(trim(result.output)))
          .hint("the toolchain needs a C++20 compiler and a static C++ library");
  }

  const Toolchain& toolchain_;
  fs::path source_;
  fs::path work_;
};

} // namespace

CrossParts cross_build(const Toolchain& toolchain) {
  const fs::path source = installed_data("source");
  KeyBuilder key;
  key.add(version()).add(toolchain.key());
  FolderWalk().visit(source, [&](const fs::path& file) {
    key.add(file.lexically_relative(source).native()).add(read_file(file));
  });
  const fs::path folder = cache_folder() / "agents" / key.key();
  const CrossParts parts = {folder / "clforge-agent", folder / library_name(), folder / "include"};
  const auto is_built = [&] {
    return is_file(parts.agent) && is_file(parts.library) && is_folder(parts.headers);
  };
  if (is_built())
    return parts;

  fs::create_directories(folder.parent_path());
  const FileLock lock(folder.native() + ".lock", FileLock::Mode::exclusive,
                      "the build of the agent");
  if (!is_built()) {
    print_to_stderr(
        fmt::format("Building the agent and libclforge for {}, once\n", toolchain.triple));
    const ScratchFolder work(folder.parent_path());
    fs::create_directory(work.path() / "result");
    Builder(toolchain, source, work.path()).build_into(work.path() / "result");
    fs::remove_all(folder);
    fs::rename(work.path() / "result", folder);
  }
  return parts;
}

} // namespace clforge
