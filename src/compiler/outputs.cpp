#include "compiler/outputs.hpp"

#include "base/text.hpp"
#include "compiler/job.hpp"
#include "compiler/offline_compiler.hpp"
#include "program/bundle.hpp"
#include "program/includes.hpp"
#include "target/devices.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace clforge::compiler {
namespace {

class Compilation {
public:
  Compilation(const std::vector<Input>& inputs, const CheckSettings& settings,
              const Environment& environment, const std::vector<Device>& devices, Compiled& result)
      : inputs_(inputs), program_(joined(inputs)), settings_(settings), environment_(environment),
        devices_(devices), result_(result) {}

  // Starts those that LLVM makes, so that they run beside one another and beside the check.
  void start(const std::vector<std::string>& forms) {
    for (const std::string& name : forms)
      if (name != "source" && name != "binary")
        started_.try_emplace(name, Job{request(), name});
  }

  std::string form(const std::string& name) {
    if (name == "source")
      return default_definitions() + inlined_source();
    if (name == "binary")
      return devices_.empty() ? offline_binary() : driver_binary(devices_.front());
    start({name});
    return output_of(started_.extract(name).mapped().finish());
  }

  std::string bundle(const std::vector<std::string>& forms) {
    Bundle bundle{.options = request().options};
    std::erase_if(bundle.options, [](const std::string& word) { return word.starts_with("-I"); });
    for (const std::string& name : forms) {
      if (name == "source")
        bundle.source = inlined_source();
      else if (name == "spirv")
        bundle.spirv = form(name);
      else if (name == "ptx")
        bundle.binaries.push_back({{.platform = "NVIDIA CUDA"}, form(name)});
      else if (devices_.empty())
        bundle.binaries.push_back({{}, form(name)});
      else
        for (const Device& device : devices_)
          bundle.binaries.push_back({{device.profile().platform(), device.profile().name(),
                                      device.profile().text("CL_DRIVER_VERSION")},
                                     driver_binary(device)});
    }
    return encode_bundle(bundle);
  }

private:
  Request request() const {
    return request_for(program_, settings_.options, settings_.profiles.front().profile);
  }

  // The check has reported the warnings.
  std::string output_of(Outcome outcome) {
    for (const Finding& finding : outcome.report.findings)
      if (finding.severity == Severity::error)
        result_.findings.push_back(finding);
    return std::move(outcome.output);
  }

  std::vector<Source> sources() const {
    std::vector<Source> all;
    all.reserve(inputs_.size());
    for (const Input& input : inputs_)
      all.push_back(input.text ? Source{clean_text(*input.text, input.name), input.name}
                               : read_source(input.name));
    return all;
  }

  // The application may still give other values when it builds the program.
  std::string default_definitions() const {
    std::string text;
    for (const std::string& word : settings_.options) {
      if (!word.starts_with("-D"))
        continue;
      const std::string line = word.substr(2, word.find('\n') - 2);
      const std::size_t equals = line.find('=');
      // The last one given wins, so it goes first.
      text.insert(0, fmt::format("#ifndef {}\n#define {} {}\n\n#endif\n",
                                 line.substr(0, line.find_first_of("=(")), line.substr(0, equals),
                                 equals == std::string::npos ? "1" : line.substr(equals + 1)));
    }
    return text;
  }

  std::string inlined_source() {
    BuildFlags flags = BuildFlags::from_words(settings_.options);
    flags.definitions.clear();
    const auto inlined = inline_includes(sources(), flags);
    if (!inlined || inlined->has_computed_include)
      throw Error("cannot make one text of " + in_quotes(program_.name) + " and its includes")
          .because("what it includes is computed by a macro, or tested with __has_include")
          .hint("include files by name, or compile it to SPIR-V or a driver's binary");
    // It also holds the headers behind conditions that are false here.
    for (const fs::path& file : inlined->files)
      result_.dependencies.push_back({file});
    if (inlined->has_doubts) {
      Job trial{request()};
      trial.request.text = inlined->text;
      output_of(run_jobs({&trial}, 1).front());
    }
    return inlined->text;
  }

  std::string offline_binary() {
    std::vector<std::string> options = request().options;
    const Input input = inputs_.size() == 1 ? program_ : Input{"", one_text(sources(), options)};
    const OfflineRun made =
        make_offline_binary(environment_, input, options, Seconds(emit_seconds));
    if (!made.ok())
      result_.findings.push_back(error_in(program_.name, Error(std::string(trim(made.log())))));
    return made.binary;
  }

  std::string driver_binary(const Device& device) {
    const Seconds limit(emit_seconds);
    const auto agent = device.driver->take_agent();
    try {
      agent->build({.device = device.index,
                    .sources = sources(),
                    .options = as_given_options(request().options),
                    .use_cache = false},
                   limit);
    } catch (const RequestFailed& refusal) {
      if (!refusal.failure.is_refusal)
        throw;
      result_.findings.push_back(error_in(program_.name, refusal));
      return "";
    }
    return agent->binary(limit);
  }

  const std::vector<Input>& inputs_;
  Input program_;
  const CheckSettings& settings_;
  const Environment& environment_;
  const std::vector<Device>& devices_; // Empty if the offline compiler makes the binary.
  Compiled& result_;
  std::map<std::string, StartedJob> started_;
};

std::string escaped_for_make(const fs::path& path) {
  return replace_all(replace_all(replace_all(path.native(), " ", "\\ "), "#", "\\#"), "$", "$$");
}

std::vector<Device> devices_for(const OutputSettings& output) {
  if (output.emit != "binary" && !std::count(output.forms.begin(), output.forms.end(), "binary"))
    return {};
  if (output.devices.empty() && has_offline_binaries(output.environment))
    return {};
  std::vector<Device> devices = select_devices(output.environment, output.devices);
  if (output.emit == "binary" && devices.size() > 1) {
    std::vector<std::string> labels;
    labels.reserve(devices.size());
    for (const Device& device : devices)
      labels.push_back(in_quotes(device.label));
    throw Error("a driver's binary is for one device, and there are " + join(labels, ", "))
        .hint("choose one with --device, or keep all with `--emit bundle --with binary`");
  }
  return devices;
}

} // namespace

Compiled compile_program(const std::vector<Input>& inputs, CheckSettings settings,
                         OutputSettings output) {
  if (output.emit == "bundle" && output.forms.empty()) {
    output.forms = {"source", "spirv"};
    if (!output.devices.empty() || output.environment.target ||
        has_offline_binaries(output.environment))
      output.forms.emplace_back("binary");
  }
  const std::vector<Device> devices = devices_for(output);
  if (settings.profiles.empty() && output.emit == "binary" && !devices.empty())
    settings.profiles = {{devices.front().label, devices.front().profile()}};
  else if (settings.profiles.empty())
    settings.profiles = load_profiles(output.emit == "ptx" ? "nvidia" : default_profile);

  Compiled result;
  Compilation compilation(inputs, settings, output.environment, devices, result);
  compilation.start(output.emit == "bundle" ? output.forms : std::vector{output.emit});
  CheckResult checked = check_inputs({joined(inputs)}, settings);
  result = {std::move(checked.findings), std::move(checked.dependencies)};
  // A driver may know builtins that Clang does not, so for its binary it has the word.
  if (!result.ok() && output.emit != "binary")
    return result;
  std::vector<Finding> before = std::exchange(result.findings, {});
  result.bytes =
      output.emit == "bundle" ? compilation.bundle(output.forms) : compilation.form(output.emit);
  if (result.ok() && count_of(before, Severity::error) != 0)
    before.clear();
  result.findings.insert(result.findings.begin(), before.begin(), before.end());
  return result;
}

std::string depfile_text(const fs::path& target, const std::vector<Dependency>& dependencies) {
  std::string text = escaped_for_make(target) + ":";
  for (const Dependency& dependency : dependencies)
    if (dependency.is_file())
      text += " \\\n  " + escaped_for_make(fs::weakly_canonical(fs::absolute(dependency.path)));
  return text + "\n";
}

std::string embedding_header(const std::string& name, std::string_view bytes) {
  if (name.empty() || std::isdigit(static_cast<unsigned char>(name[0])) ||
      !std::all_of(name.begin(), name.end(),
                   [](unsigned char c) { return std::isalnum(c) || c == '_'; }))
    throw Error(in_quotes(name) + " cannot be the name of a C array")
        .hint("use letters, digits and `_`, and do not start with a digit");
  // Characters, not a string: ISO C limits the length of those.
  std::string text = fmt::format("/* Made by clforge compile. */\n#pragma once\n#include "
                                 "<stddef.h>\n\nstatic const char {}[] = {{",
                                 name);
  for (std::size_t i = 0; i < bytes.size(); ++i)
    text += fmt::format("{}'\\x{:02x}',", i % 14 == 0 ? "\n" : "",
                        static_cast<unsigned char>(bytes[i]));
  return text + fmt::format("0}};\nstatic const size_t {0}_size = sizeof {0} - 1;\n", name);
}

} // namespace clforge::compiler
