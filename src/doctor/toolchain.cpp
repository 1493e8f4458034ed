#include "doctor/toolchain.hpp"

#include "base/text.hpp"
#include "doctor/commands.hpp"

#include <fmt/core.h>

namespace clforge::doctor {
namespace {

using Words = std::vector<std::string>;

// With these macros the header would bring in the compiler's intrinsics, which are slow to parse.
constexpr std::string_view c_program = R"(#undef __MMX__
#undef __SSE__
#undef __SSE2__
#undef __AVX__
#include <CL/cl.h>
int main(void) { cl_uint count; return clGetPlatformIDs(0, NULL, &count); }
)";

// Parsing the bindings would take longer than all the rest of doctor.
constexpr std::string_view cxx_program = R"(#if __has_include(<CL/opencl.hpp>)
has_bindings
#endif
)";

const Remedy use_sdk = {"or, without root, take Khronos's", sdk_command};

class Compilers {
public:
  explicit Compilers(const Environment& environment) : environment_(environment) {}

  RunResult c(std::string_view source, const Words& options) const {
    const Toolchain& toolchain = environment_.toolchain;
    return compile(toolchain.c_compiler, toolchain.c_flags, "a.c", source, options);
  }

  RunResult cxx(std::string_view source, const Words& options) const {
    const Toolchain& toolchain = environment_.toolchain;
    return compile(toolchain.cxx_compiler, toolchain.cxx_flags, "a.cpp", source, options);
  }

  Words linking(bool with_opencl) const {
    Words words = environment_.toolchain.link_flags;
    words.insert(words.end(), {"-o", folder_.path() / "a"});
    if (with_opencl)
      words.push_back(environment_.library.empty() ? "-lOpenCL" : environment_.library.string());
    return words;
  }

private:
  RunResult compile(Words words, const Words& flags, const char* name, std::string_view source,
                    const Words& options) const {
    write_file(folder_.path() / name, source);
    words.insert(words.end(), flags.begin(), flags.end());
    for (const fs::path& folder : environment_.headers)
      words.insert(words.end(), {"-isystem", folder});
    words.insert(words.end(), {fmt::format("-DCL_TARGET_OPENCL_VERSION={}", environment_.api),
                               folder_.path() / name});
    words.insert(words.end(), options.begin(), options.end());
    try {
      return run({words, {}, {{"LC_ALL", "C"}}}, {.timeout = Seconds(120)});
    } catch (const Error& error) {
      return {.status = {127}, .errors = error.message() + ": " + error.cause()};
    }
  }

  const Environment& environment_;
  ScratchFolder folder_;
};

// From the lines of `-H`, such as ". /usr/include/CL/cl.h".
std::string header_in(std::string_view log) {
  for (const std::string_view line : split(log, '\n'))
    if (line.starts_with(". ") && line.ends_with("CL/cl.h"))
      return std::string(line.substr(2));
  return "CL/cl.h";
}

std::string complaint_of(const RunResult& result) {
  const std::vector<std::string_view> lines = split(trim(result.errors), '\n');
  for (const std::string_view line : lines)
    for (const char* sign : {"error", "cannot find", "undefined reference"})
      if (const std::size_t at = line.find(sign); at != line.npos && !line.starts_with('.'))
        return std::string(line.substr(at));
  return lines.front().empty() ? "it ended with " + result.status.text()
                               : std::string(lines.front());
}

Problem no_compiler(const Probe& probe, const char* language, const Words& compiler,
                    const RunResult& result, Severity severity) {
  return {"toolchain",
          "no-compiler",
          severity,
          fmt::format("the {} compiler `{}` does not work", language, join(compiler, " ")),
          complaint_of(result),
          {{"install one, or name it in CC and CXX",
            install_command(probe, {"g++", "gcc-c++", "gcc"})}}};
}

// Says whether the headers were found.
bool examine_c(const Probe& probe, const Compilers& compilers, const std::optional<Loader>& loader,
               Report& report) {
  const Words& compiler = probe.environment().toolchain.c_compiler;
  const auto step = [&](bool is_ok, const char* link, std::string subject,
                        std::string detail = "") {
    report.steps.push_back({is_ok ? Step::Status::ok : Step::Status::broken, link,
                            std::move(subject), std::move(detail)});
  };
  Words options = compilers.linking(true);
  options.emplace_back("-H");
  const RunResult whole = compilers.c(c_program, options);
  if (!whole.ok()) {
    if (const RunResult bare =
            compilers.c("int main(void) { return 0; }", compilers.linking(false));
        !bare.ok()) {
      step(false, "compiler", join(compiler, " "));
      report.problems.push_back(no_compiler(probe, "C", compiler, bare, Severity::error));
      return false;
    }
    if (const RunResult syntax = compilers.c(c_program, {"-fsyntax-only"}); !syntax.ok()) {
      step(false, "headers", "CL/cl.h");
      report.problems.push_back(
          {"toolchain",
           "no-headers",
           Severity::error,
           "the OpenCL header `CL/cl.h` is missing or broken",
           complaint_of(syntax),
           {{"install the headers",
             install_command(probe, {"opencl-headers", "opencl-headers", "opencl-headers"})},
            use_sdk}});
      return false;
    }
  }
  step(true, "headers", header_in(whole.errors));
  step(whole.ok(), "compiler", join(compiler, " "),
       whole.ok() ? "linked a program" : "cannot link");
  if (whole.ok() || !loader)
    return true;
  if (contains(whole.errors, "-lOpenCL") && !contains(whole.errors, "undefined"))
    report.problems.push_back(no_link_library(probe, *loader, Severity::error));
  else
    report.problems.push_back({"toolchain",
                               "cannot-link",
                               Severity::error,
                               "a program cannot be linked with the OpenCL library",
                               complaint_of(whole),
                               {{"check LDFLAGS and LIBRARY_PATH"}, use_sdk}});
  return true;
}

} // namespace

Report examine_toolchain(const Probe& probe, const std::optional<Loader>& loader) {
  Report report;
  const Compilers compilers(probe.environment());
  if (!examine_c(probe, compilers, loader, report))
    return report;
  const RunResult cxx = compilers.cxx(cxx_program, {"-E"});
  if (!cxx.ok())
    report.problems.push_back(no_compiler(probe, "C++", probe.environment().toolchain.cxx_compiler,
                                          cxx, Severity::warning));
  else if (!contains(cxx.output, "has_bindings"))
    report.problems.push_back(
        {"toolchain",
         "no-bindings",
         Severity::warning,
         "the C++ bindings, `CL/opencl.hpp`, are missing",
         "only C++ programs that use them need them",
         {{"install them",
           install_command(probe, {"opencl-clhpp-headers", "opencl-headers", "opencl-clhpp"})},
          use_sdk}});
  return report;
}

} // namespace clforge::doctor
