#include "base/text.hpp"
#include "cli/check_options.hpp"
#include "cli/shared_options.hpp"
#include "cli/subcommands.hpp"
#include "compiler/offline_compiler.hpp"
#include "compiler/outputs.hpp"
#include "deploy/project_targets.hpp"
#include "project/environments.hpp"
#include "support/suggestion.hpp"
#include "support/terminal.hpp"

#include <algorithm>

namespace clforge::cli {
namespace {

using namespace compiler;

struct Options : CheckOptions {
  OutputSettings form;
  std::string environment;
  std::string target;
  fs::path output;
  fs::path depfile;
  std::string array_name;
};

void refuse_unused_options(const Options& options) {
  const OutputSettings& form = options.form;
  const std::vector<std::string> known = {"source", "spirv", "ptx", "binary"};
  for (const std::string& name : form.forms)
    if (std::find(known.begin(), known.end(), name) == known.end())
      throw Error("a bundle cannot hold " + in_quotes(name)).hint(suggestion(name, known));
  if (!form.forms.empty() && form.emit != "bundle")
    throw Error("`--with` is for a bundle").hint("use `--emit bundle`");
  const bool has_binary = form.forms.empty()
                              ? form.emit == "binary" || form.emit == "bundle"
                              : std::count(form.forms.begin(), form.forms.end(), "binary") != 0;
  if (!form.devices.empty() && !has_binary)
    throw Error("`--device` is for a driver's binary")
        .hint(
            "use `--emit binary` or `--with binary`, or name a device's features with `--profile`");
  if (!(options.environment + options.target).empty() && !has_binary)
    throw Error("`--env` and `--target` are for a driver's binary")
        .hint("use `--emit binary` or `--with binary`");
}

// A device is reached only if one is to compile, so an offline compiler needs none connected.
Environment environment_for(const Options& options) {
  if (options.environment.empty() && options.target.empty())
    return {};
  const auto manifest = Manifest::find();
  const std::string name = options.environment.empty() ? "host" : options.environment;
  Environment environment = describe_environment(manifest, name);
  if (has_offline_binaries(environment) && options.target.empty() && options.form.devices.empty())
    return environment;
  environment = environment_on(manifest, name, options.target);
  environment.kernel_compiler.clear();
  return environment;
}

void refuse_to_overwrite_source(const fs::path& path, const std::vector<Dependency>& sources) {
  std::error_code absent;
  for (const Dependency& source : sources)
    if (source.is_file() && fs::equivalent(path, source.path, absent))
      throw Error("cannot write " + in_quotes(path.native()))
          .because("it is one of the program's source files")
          .hint("choose another name");
}

// `-o *.cl` is a slip of the hand, and must not cost the first file.
void refuse_to_overwrite_other_code(const fs::path& path,
                                    const std::vector<std::string>& own_kinds) {
  const std::string kind = lower(path.extension().native());
  const std::vector<std::string> code = {".cl",  ".clcpp", ".c",   ".cc",          ".cpp",
                                         ".cxx", ".h",     ".hpp", ".program_test"};
  if (is_file(path) && std::count(code.begin(), code.end(), kind) >
                           std::count(own_kinds.begin(), own_kinds.end(), kind))
    throw Error("cannot write " + in_quotes(path.native()))
        .because("it exists, and is named like source code")
        .hint("choose another name, or delete it first");
}

Exit run(const Options& options) {
  refuse_unused_options(options);
  using Kinds = std::vector<std::string>;
  refuse_to_overwrite_other_code(options.depfile, {});
  refuse_to_overwrite_other_code(options.output, !options.array_name.empty() ? Kinds{".h", ".hpp"}
                                                 : options.form.emit == "source"
                                                     ? Kinds{".cl", ".clcpp"}
                                                     : Kinds{});
  const Inputs inputs = find_inputs(options.files);
  if (!inputs.failures.empty())
    throw Error(inputs.failures.front());

  OutputSettings form = options.form;
  form.environment = environment_for(options);
  if (form.emit == "llvm" && options.output.extension() == ".bc")
    form.emit = "bitcode";
  const Compiled result = compile_program(inputs.found, options.settings(options.manifest()), form);
  print_to_stderr(findings_text(result.findings, uses_colour(stderr)));
  if (options.fails(result.findings))
    return Exit::faults_found;

  const std::string bytes = options.array_name.empty()
                                ? result.bytes
                                : embedding_header(options.array_name, result.bytes);
  for (const fs::path& path : {options.output, options.depfile})
    refuse_to_overwrite_source(path, result.dependencies);
  if (!options.depfile.empty())
    write_file(options.depfile, depfile_text(options.output, result.dependencies));
  if (options.output == "-")
    print(bytes);
  else
    write_file(options.output, bytes);
  return Exit::ok;
}

} // namespace

void add_compile(Subcommand root) {
  Subcommand command = root.add("compile", "Compile a program ahead of time");
  Options& options = command.on_run(run);
  command.option("files", options.files, "FILE...", "The program's source, joined in this order");
  command.choice("--emit", options.form.emit,
                 {"spirv", "ptx", "llvm", "binary", "bundle", "source"}, "What to make");
  command.option("-o,--output", options.output, "FILE", "Where to write it; - is standard output");
  for (const char* name : {"files", "--emit", "--output"})
    command.require(name);
  command.option("--with", options.form.forms, "FORM",
                 "Put source, spirv, ptx or binary in the bundle (default: the first two)");
  add_device_option(command, options.form.devices, "its driver makes the binary");
  add_environment_option(command, options.environment, "its drivers or offline compiler make it");
  add_target_option(command, options.target);
  command.option("--depfile", options.depfile, "FILE", "List the files that were read, for Make");
  command.option("--embed", options.array_name, "NAME", "Write a C header with the array NAME");
  options.add_to(command);
  command.footer("Examples:\n"
                 "  clforge compile blur.cl --emit spirv -o blur.spv\n"
                 "  clforge compile blur.cl --emit bundle --with source --with ptx -o blur.clb");
}

} // namespace clforge::cli
