#include <clforge/program.h>

#include "base/files.hpp"
#include "program/build_error.hpp"

#include <clforge/program.hpp>

#include <istream>

using namespace clforge;

namespace {

// Logs in the form that C reads, with the text that they point into.
class Logs {
public:
  explicit Logs(std::vector<BuildLog> logs) : logs_(std::move(logs)), text_(logs_text(logs_)) {
    for (const BuildLog& log : logs_)
      views_.push_back({log.device, log.device_name.c_str(), log.text.c_str(), log.failed});
  }
  Logs(const Logs&) = delete;
  Logs& operator=(const Logs&) = delete;

  const char* text() const { return text_.c_str(); }
  const clforge_log* at(std::size_t index) const {
    return index < views_.size() ? &views_[index] : nullptr;
  }

private:
  std::vector<BuildLog> logs_;
  std::string text_;
  std::vector<clforge_log> views_;
};

class FileBuffer : public std::streambuf {
public:
  explicit FileBuffer(FILE* file) : file_(file) {}

private:
  std::streamsize xsgetn(char* out, std::streamsize count) override {
    const std::size_t got = std::fread(out, 1, count, file_);
    if (std::ferror(file_))
      throw Error("cannot read a program from the stream").because(errno_text());
    return static_cast<std::streamsize>(got);
  }

  FILE* file_;
};

template <class T>
T* not_null(T* pointer, const char* name) {
  if (!pointer)
    throw Error("cannot build a program").because(std::string("`") + name + "` is NULL");
  return pointer;
}

std::string_view bytes_at(const void* bytes, std::size_t size) {
  return {static_cast<const char*>(not_null(bytes, "bytes")), size};
}

BuildOptions options_from(const clforge_options* given) {
  if (!given)
    return {};
  BuildOptions options(given->flags);
  if (given->device_count > 0)
    options.devices.assign(not_null(given->devices, "devices"),
                           given->devices + given->device_count);
  options.use_cache = given->no_cache == 0;
  return options;
}

} // namespace

struct clforge_program {
  Program program;
  Logs logs;
};

struct clforge_error {
  std::string text;
  cl_int status;
  Logs logs;
};

namespace {

// Keeps exceptions from reaching C callers.
template <class Make>
clforge_program* guarded(clforge_error** error, const Make& make) noexcept {
  if (error)
    *error = nullptr;
  try {
    try {
      const Program program = make();
      return new clforge_program{program, Logs(program.logs())};
    } catch (const BuildError& failure) {
      if (error)
        *error = new clforge_error{failure.what(), failure.status(), Logs(failure.logs())};
    } catch (const std::exception& failure) {
      if (error)
        *error = new clforge_error{failure.what(), CL_INVALID_VALUE, Logs({})};
    }
    return nullptr;
  } catch (...) {
    return nullptr; // There is no memory even for the error.
  }
}

} // namespace

clforge_program* clforge_program_from_file(cl_context context, const char* path,
                                           const clforge_options* options, clforge_error** error) {
  return guarded(error, [&] {
    return Program::from_file(context, not_null(path, "path"), options_from(options));
  });
}

clforge_program* clforge_program_from_files(cl_context context, const char* const* paths,
                                            size_t count, const clforge_options* options,
                                            clforge_error** error) {
  return guarded(error, [&] {
    std::vector<fs::path> all(count);
    for (std::size_t i = 0; i < count; ++i)
      all[i] = not_null(not_null(paths, "paths")[i], "paths[i]");
    return Program::from_files(context, all, options_from(options));
  });
}

clforge_program* clforge_program_from_stream(cl_context context, FILE* stream,
                                             const clforge_options* options,
                                             clforge_error** error) {
  return guarded(error, [&] {
    FileBuffer buffer(not_null(stream, "stream"));
    std::istream input(&buffer);
    return Program::from_stream(context, input, options_from(options));
  });
}

clforge_program* clforge_program_from_memory(cl_context context, const void* bytes, size_t size,
                                             const clforge_options* options,
                                             clforge_error** error) {
  return guarded(error, [&] {
    return Program::from_memory(context, bytes_at(bytes, size), options_from(options));
  });
}

clforge_program* clforge_program_from_source(cl_context context, const char* text,
                                             const clforge_options* options,
                                             clforge_error** error) {
  const clforge_source source = {text};
  return clforge_program_from_sources(context, &source, 1, options, error);
}

clforge_program* clforge_program_from_sources(cl_context context, const clforge_source* sources,
                                              size_t count, const clforge_options* options,
                                              clforge_error** error) {
  return guarded(error, [&] {
    std::vector<Source> all(count);
    for (std::size_t i = 0; i < count; ++i) {
      const clforge_source& given = not_null(sources, "sources")[i];
      all[i].text = not_null(given.text, "text");
      if (given.name)
        all[i].name = given.name;
      if (given.folder)
        all[i].folder = given.folder;
      all[i].first_line = std::max(given.first_line, 1U);
    }
    return Program::from_sources(context, std::move(all), options_from(options));
  });
}

clforge_program* clforge_program_from_binary(cl_context context, const void* bytes, size_t size,
                                             const clforge_options* options,
                                             clforge_error** error) {
  return guarded(error, [&] {
    return Program::from_binary(context, bytes_at(bytes, size), options_from(options));
  });
}

cl_program clforge_program_get(const clforge_program* program) {
  return program ? program->program.get() : nullptr;
}

clforge_origin clforge_program_origin(const clforge_program* program) {
  static_assert(static_cast<int>(Origin::cache) == CLFORGE_ORIGIN_CACHE);
  return program ? static_cast<clforge_origin>(program->program.origin()) : CLFORGE_ORIGIN_SOURCE;
}

const char* clforge_program_build_logs(const clforge_program* program) {
  return program ? program->logs.text() : "";
}

const clforge_log* clforge_program_log(const clforge_program* program, size_t index) {
  return program ? program->logs.at(index) : nullptr;
}

void clforge_program_release(clforge_program* program) {
  delete program;
}

const char* clforge_error_text(const clforge_error* error) {
  return error ? error->text.c_str() : "";
}

cl_int clforge_error_status(const clforge_error* error) {
  return error ? error->status : CL_SUCCESS;
}

const char* clforge_error_build_logs(const clforge_error* error) {
  return error ? error->logs.text() : "";
}

const clforge_log* clforge_error_log(const clforge_error* error, size_t index) {
  return error ? error->logs.at(index) : nullptr;
}

void clforge_error_release(clforge_error* error) {
  delete error;
}
