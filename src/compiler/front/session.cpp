#include "compiler/front/session.hpp"

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "compiler/front/diagnostics.hpp"
#include "compiler/front/limits.hpp"
#include "compiler/front/source_files.hpp"

#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/OpenCLOptions.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Support/BuryPointer.h>
#include <llvm/Support/thread.h>

namespace clforge::compiler {
namespace {

using ConsumerFactory = std::function<std::unique_ptr<clang::ASTConsumer>(Session)>;

class Action : public clang::ASTFrontendAction {
public:
  using Factory = std::function<std::unique_ptr<clang::ASTConsumer>(clang::CompilerInstance&)>;
  explicit Action(Factory factory) : factory_(std::move(factory)) {}

private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& clang,
                                                        llvm::StringRef) override {
    enforce_limits(clang.getPreprocessor());
    return factory_(clang);
  }

  Factory factory_;
};

// Declaring builtins on demand is twenty times as fast as parsing `opencl-c.h`.
enum class Builtins { on_demand, whole_header };

std::vector<std::string> arguments_for(const BuildOptions& options, const DeviceFeatures& features,
                                       Builtins builtins) {
  std::vector<std::string> words = {"-x", features.language.is_cxx ? "clcpp" : "cl",
                                    "-cl-std=" + features.language.name};
  const auto add = [&](const std::vector<std::string>& more) {
    words.insert(words.end(), more.begin(), more.end());
  };
  add({"-finclude-default-header", "-nostdsysteminc", "-nobuiltininc", "-fno-caret-diagnostics",
       "-ferror-limit", "10000", "-fno-threadsafe-statics", "-ffp-contract=on", "-isystem",
       std::string(clang_folder), "-I", std::string(request_folder)});
  if (builtins == Builtins::on_demand)
    add({"-fdeclare-opencl-builtins"});
  // The target is a stand-in for the device, so the source must not see it.
  add({"-U__SPIR__", "-U__SPIR", "-U__SPIR32__", "-U__SPIR32", "-U__SPIR64__", "-U__SPIR64",
       "-U__SPIRV__", "-U__SPIRV32__", "-U__SPIRV64__", "-U__NVPTX__", "-U__PTX__",
       "-U__CUDA_ARCH__"});
  add(features.macros);
  if (!llvm::is_contained(options.clang_arguments, "-Werror"))
    add({as_drivers_warn.begin(), as_drivers_warn.end()});

  static const clang::OpenCLOptions known;
  std::string extensions = "-cl-ext=-all";
  for (const std::string& name : features.names) {
    if (known.isKnown(name))
      extensions += ",+" + name;
    else if (features.is_macro(name))
      add({"-D" + name + "=1"});
  }
  add({extensions});
  add(options.clang_arguments);
  return words;
}

// Vendors' builtins are declared by the whole header alone.
bool needs_whole_header(const Report& report, const DeviceFeatures& features) {
  return llvm::any_of(report.findings, [&](const Finding& finding) {
    const auto lacks = [&](const std::string& prefix, const char* extension) {
      return contains(finding.message, "undeclared") && contains(finding.message, "'" + prefix) &&
             features.names.contains(extension);
    };
    return lacks("intel_", "cl_intel_subgroups") || lacks("amd_", "cl_amd_media_ops");
  });
}

struct Job {
  const Request& request;
  const BuildOptions& options;
  const DeviceFeatures& features;
  const std::string& text;
  const std::vector<std::string>& target_arguments;
  const ConsumerFactory& make_consumer;

  std::shared_ptr<clang::CompilerInvocation> invocation(Builtins builtins,
                                                        Diagnostics& diagnostics) const {
    const std::vector<std::string> words = arguments_for(options, features, builtins);
    std::vector<const char*> pointers;
    for (const auto* list : {&words, &target_arguments})
      for (const std::string& word : *list)
        pointers.push_back(word.c_str());

    clang::DiagnosticOptions defaults;
    clang::DiagnosticsEngine engine(clang::DiagnosticIDs::create(), defaults, &diagnostics, false);
    auto result = std::make_shared<clang::CompilerInvocation>();
    if (!clang::CompilerInvocation::CreateFromArgs(*result, pointers, engine))
      return nullptr;
    // Set here, since Clang would take a name that starts with a dash for an option.
    const std::string name = request.name == "-" ? "./-" : request.name;
    auto& inputs = result->getFrontendOpts().Inputs;
    inputs = {clang::FrontendInputFile(name, inputs.front().getKind())};
    result->getCodeGenOpts().MainFileName = fs::path(name).filename();
    result->getPreprocessorOpts().addRemappedFile(
        name, llvm::MemoryBuffer::getMemBuffer(text, name).release());
    // `#pragma clang __debug crash` and its like must not end the process.
    result->getPreprocessorOpts().DisablePragmaDebugCrash = true;
    return result;
  }

  Report run(Builtins builtins) const {
    Report report;
    Diagnostics diagnostics(features);
    const auto settings = invocation(builtins, diagnostics);
    if (!settings)
      return {diagnostics.take()};

    const auto files = llvm::makeIntrusiveRefCnt<SourceFiles>(request);
    auto instance = std::make_unique<clang::CompilerInstance>(settings);
    instance->setVirtualFileSystem(files);
    instance->createDiagnostics(&diagnostics, false);
    instance->setVerboseOutputStream(std::make_unique<llvm::raw_null_ostream>());
    auto action = std::make_unique<Action>([&](clang::CompilerInstance& clang) {
      return make_consumer(
          {request, options, features, clang, clang.getPreprocessor(), diagnostics, report});
    });
    try {
      instance->ExecuteAction(*action);
      report.findings = diagnostics.take();
    } catch (const LimitExceeded& limit) {
      llvm::BuryPointer(std::move(action));
      llvm::BuryPointer(std::move(instance));
      report.findings = {limit.finding};
    }
    if (const auto& refusal = files->refusal())
      for (Finding& finding : report.findings)
        if (finding.message.starts_with("cannot open file"))
          std::tie(finding.message, finding.cause, finding.hint) =
              std::tie(refusal->message, refusal->cause, refusal->hint);
    report.dependencies = files->dependencies();
    return report;
  }
};

} // namespace

Report run_clang(const Request& request, const BuildOptions& options,
                 const std::vector<std::string>& arguments, const ConsumerFactory& make_consumer) {
  const DeviceFeatures features(request.profile, options.language);
  if (!features.has_language)
    return {{error_in(request.name, Error("the device does not support " + features.language.name)
                                        .because("it reports " + in_quotes(request.profile.text(
                                                                     "CL_DEVICE_OPENCL_C_VERSION")))
                                        .hint("ask for an older version of the language"))}};
  std::string text;
  try {
    text = request.text ? clean_text(*request.text, request.name) : read_text_file(request.name);
  } catch (const Error& error) {
    return {{error_in(request.name, error)}, {{request.name, Dependency::unreadable}}};
  }

  Report report;
  std::exception_ptr failure;
  llvm::thread(std::optional(compiler_stack), [&] {
    try {
      const Job job{request, options, features, text, arguments, make_consumer};
      report = job.run(Builtins::on_demand);
      if (needs_whole_header(report, features))
        report = job.run(Builtins::whole_header);
    } catch (...) {
      failure = std::current_exception();
    }
  }).join();
  if (failure)
    std::rethrow_exception(failure);
  if (!request.text) {
    std::erase_if(report.dependencies, [&](const Dependency& d) { return d.path == request.name; });
    report.dependencies.insert(report.dependencies.begin(), {request.name, hash_of(text)});
  }
  return report;
}

} // namespace clforge::compiler
