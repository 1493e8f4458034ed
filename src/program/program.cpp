#include <clforge/program.hpp>

#include "base/text.hpp"
#include "program/build_error.hpp"
#include "program/includes.hpp"
#include "program/kernel_path.hpp"
#include "program/loader.hpp"
#include "program/record.hpp"

#include <dlfcn.h>

#include <array>
#include <istream>

namespace clforge {
namespace {

// The later functions are looked up, not linked, so that an older OpenCL library will do.
const Api& linked_api() {
  static const Api api = [] {
    Api table;
#define LINK(name) table.name = &::name;
#define LOOK_UP(name)                                                                              \
  table.name = reinterpret_cast<decltype(&::name)>(::dlsym(RTLD_DEFAULT, #name));
    CLFORGE_PROGRAM_FUNCTIONS(LINK)
    CLFORGE_OPTIONAL_PROGRAM_FUNCTIONS(LOOK_UP)
#undef LINK
#undef LOOK_UP
    return table;
  }();
  return api;
}

Loader loader(ContextRef context, const BuildOptions& options) {
  return {linked_api(), context.get(), options};
}

// It reads from the buffer, because the end of a file would throw from a stream with exceptions on.
std::string read_stream(std::istream& stream) {
  if (!stream)
    throw Error("cannot read a program from the stream")
        .because("the stream is in a failed state")
        .hint("check that its file was opened");
  std::string bytes;
  std::array<char, 16384> block;
  while (const std::streamsize got = stream.rdbuf()->sgetn(block.data(), block.size())) {
    bytes.append(block.data(), got);
    if (bytes.size() > max_binary_size)
      throw Error("cannot read a program from the stream")
          .because("it is larger than the limit of " + size_text(max_binary_size));
  }
  return bytes;
}

} // namespace

Program::Program(BuiltProgram built) : built_(std::make_shared<BuiltProgram>(std::move(built))) {}

Program Program::from_file(ContextRef context, const fs::path& path, const BuildOptions& options) {
  const fs::path found = find_kernel_file(path);
  return Program(loader(context, options)
                     .load(read_file(found, max_binary_size), found.string(), found.parent_path()));
}

Program Program::from_files(ContextRef context, const std::vector<fs::path>& paths,
                            const BuildOptions& options) {
  std::vector<Source> sources;
  sources.reserve(paths.size());
  for (const fs::path& path : paths)
    sources.push_back(read_source(find_kernel_file(path)));
  return from_sources(context, std::move(sources), options);
}

Program Program::from_stream(ContextRef context, std::istream& stream,
                             const BuildOptions& options) {
  return Program(loader(context, options).load(read_stream(stream), "<stream>", {}));
}

Program Program::from_memory(ContextRef context, std::string_view bytes,
                             const BuildOptions& options, const std::string& name) {
  return Program(loader(context, options).load(std::string(bytes), name, {}));
}

Program Program::from_source(ContextRef context, std::string_view text,
                             const BuildOptions& options) {
  return from_sources(context, {{std::string(text)}}, options);
}

Program Program::from_sources(ContextRef context, std::vector<Source> sources,
                              const BuildOptions& options) {
  return Program(loader(context, options).load_sources(std::move(sources)));
}

Program Program::from_binary(ContextRef context, std::string_view bytes,
                             const BuildOptions& options) {
  return Program(loader(context, options).load_binary(bytes, "<binary>"));
}

cl_program Program::get() const noexcept {
  return built_ ? built_->handle.get() : nullptr;
}

const std::vector<BuildLog>& Program::logs() const noexcept {
  static const std::vector<BuildLog> none;
  return built_ ? built_->logs : none;
}

std::string Program::build_logs() const {
  return logs_text(logs());
}

Origin Program::origin() const noexcept {
  return built_ ? built_->origin : Origin::source;
}

} // namespace clforge
