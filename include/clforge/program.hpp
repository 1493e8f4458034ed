#pragma once

// Loads OpenCL programs from files, streams and strings. Needs C++17.
// Every function is thread-safe, and none prints or exits.

#include <clforge/error.hpp>
#include <clforge/opencl.h>

#include <filesystem>
#include <initializer_list>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clforge {

// A `cl_context`, or a wrapper whose `get()` gives one, such as `cl::Context`. It owns nothing.
class ContextRef {
public:
  ContextRef(cl_context context) : context_(context) {}
  template <class Wrapper, class = decltype(cl_context{std::declval<const Wrapper&>().get()})>
  ContextRef(const Wrapper& wrapper) : context_(wrapper.get()) {}

  cl_context get() const { return context_; }

private:
  cl_context context_;
};

// OpenCL C text.
struct Source {
  std::string text;
  std::string name = "<source>";     // What logs call it.
  std::filesystem::path folder = {}; // Where its `#include "..."` looks first; empty is ".".
  unsigned first_line = 1;           // For text that was cut out of a larger file.
};

struct BuildOptions {
  BuildOptions() = default;
  BuildOptions(std::initializer_list<std::string> given) : flags(given) {}
  BuildOptions(std::vector<std::string> given) : flags(std::move(given)) {}
  BuildOptions(std::string given) : flags{std::move(given)} {}
  BuildOptions(const char* given) : flags{given ? given : ""} {}

  // Options of clBuildProgram; a string may hold several. A string that follows a lone "-I" or
  // "-D" is taken exactly as it is, spaces and quotes included.
  std::vector<std::string> flags;
  std::vector<cl_device_id> devices; // Empty for all of the context's.
  bool use_cache = true;
};

struct BuildLog {
  cl_device_id device;
  std::string device_name;
  std::string text;
  bool failed;
};

// The driver refused a program. `what()` has the status's name, the devices, options and logs.
class CLFORGE_API BuildError : public Error {
public:
  BuildError(std::string message, cl_int status, std::vector<BuildLog> logs);

  cl_int status() const noexcept { return status_; }
  const std::vector<BuildLog>& logs() const noexcept { return logs_; }
  // As `Program::build_logs`.
  std::string build_logs() const;

private:
  cl_int status_;
  std::vector<BuildLog> logs_;
};

// What the driver was given to make a program.
enum class Origin { source, spirv, binary, cache };

struct BuiltProgram;

// A built program. Copies share it, and the last one releases it. Each `from_` function throws
// `BuildError` if the driver refuses the program, and `Error` for any other failure.
class CLFORGE_API Program {
public:
  // Holds nothing: `get()` is null.
  Program() = default;

  // Source, SPIR-V or a bundle, told apart by content. A relative path is looked for in the folders
  // of CLFORGE_KERNEL_PATH, beside the executable, and then in the working folder.
  static Program from_file(ContextRef context, const std::filesystem::path& path,
                           const BuildOptions& options = {});
  // Source files, compiled as one text in this order.
  static Program from_files(ContextRef context, const std::vector<std::filesystem::path>& paths,
                            const BuildOptions& options = {});
  // Source, SPIR-V or a bundle: the rest of a stream, or bytes such as an embedded file.
  static Program from_stream(ContextRef context, std::istream& stream,
                             const BuildOptions& options = {});
  static Program from_memory(ContextRef context, std::string_view bytes,
                             const BuildOptions& options = {},
                             const std::string& name = "<memory>");
  static Program from_source(ContextRef context, std::string_view text,
                             const BuildOptions& options = {});
  static Program from_sources(ContextRef context, std::vector<Source> sources,
                              const BuildOptions& options = {});
  // A driver's own binary, given to each device.
  static Program from_binary(ContextRef context, std::string_view bytes,
                             const BuildOptions& options = {});

  // Valid while this or a copy lives; retain it to keep it longer.
  cl_program get() const noexcept;
  explicit operator bool() const noexcept { return built_ != nullptr; }
  // A wrapper that holds its own reference: `program.as<cl::Program>()`.
  template <class Wrapper>
  Wrapper as() const {
    return Wrapper(get(), true);
  }

  // One entry a device. A program from the cache has the logs of the build that was stored.
  const std::vector<BuildLog>& logs() const noexcept;
  // Each log that says anything, under its device's name.
  std::string build_logs() const;
  Origin origin() const noexcept;

  // Lets go of the program now. It does nothing if there is none.
  void reset() noexcept { built_.reset(); }

private:
  explicit Program(BuiltProgram built);

  std::shared_ptr<const BuiltProgram> built_;
};

} // namespace clforge
