#include "device/jit/bitcode.hpp"

#include "base/text.hpp"
#include "compiler/front_end.hpp"
#include "device/jit/ir/context.hpp"
#include "device/jit/ir/executable.hpp"
#include "device/jit/ir/reach.hpp"
#include "device/jit/ir/source_names.hpp"
#include "device/jit/sources/origin.hpp"
#include "device/report/report.hpp"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Linker/Linker.h>

namespace clforge::device::jit {
namespace {

// Code that puns pointers or leaves a variable unset is common, and must act alike in both tiers.
compiler::ModuleOptions module_options(bool debug_info) {
  return {.triple = "nvptx64--",
          .debug_info = debug_info,
          .kernel_argument_info = true,
          .clang_arguments = {"-no-enable-noundef-analysis", "-fno-strict-return",
                              "-fc++-static-destructors=none",
                              // With any other, Clang cuts absolute paths in two.
                              "-fdebug-compilation-dir=."}};
}

// So that every call names its function.
void resolve_aliases(llvm::Module& module) {
  for (llvm::GlobalAlias& alias : llvm::make_early_inc_range(module.aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    alias.eraseFromParent();
  }
}

std::vector<Finding> make_executable(llvm::Module& module, const Executable& limits) {
  resolve_aliases(module);
  add_initializer(module);
  return faults_of(module, limits);
}

Bitcode written(llvm::Module& module, bool is_executable) {
  llvm::SmallVector<char, 0> bytes;
  llvm::BitcodeWriter writer(bytes);
  writer.writeModule(module);
  writer.writeStrtab();
  Bitcode bitcode = {std::string(bytes.data(), bytes.size())};
  if (is_executable)
    describe(module, bitcode);
  return bitcode;
}

Finding link_error(const std::string& message) {
  const auto [symbol, reason] = llvm::StringRef(message).split('\'').second.split('\'');
  if (!reason.contains("multiply defined"))
    return {.kind = compiler::compile_error_kind, .message = message};
  return {.kind = compiler::compile_error_kind,
          .message = in_quotes(llvm::demangle(replace_all(symbol, body_prefix, ""))) +
                     " is defined in more than one of the programs",
          .hint = "keep one definition, or make each `static`"};
}

compiler::Request with_origins(compiler::Request request) {
  if (request.text)
    request.text = with_origins_marked(clean_text(*request.text, request.name));
  return request;
}

} // namespace

std::optional<Bitcode> compile_source(const compiler::Request& given,
                                      std::optional<Executable> executable,
                                      std::vector<Finding>& findings) {
  return on_large_stack([&]() -> std::optional<Bitcode> {
    Context context;
    compiler::Report report;
    const bool keeps_sources = report::needs_sources();
    const compiler::Request request = keeps_sources ? with_origins(given) : given;
    auto module =
        compiler::generate_module(request, module_options(keeps_sources), context, report);
    findings = std::move(report.findings);
    if (!module)
      return std::nullopt;
    std::vector<Finding> faults;
    if (executable)
      faults = make_executable(*module, *executable);
    if (faults.empty() && keeps_sources) {
      embed_sources(*module, request);
      name_sources(*module);
    }
    if (faults.empty())
      return written(*module, executable.has_value());

    // Only a build that fails pays for the debug information that says where.
    module = compiler::generate_module(request, module_options(true), context, report);
    if (module)
      faults = make_executable(*module, *executable);
    for (Finding& fault : faults) {
      if (request.text && fault.location.file == request.name)
        fault.location.source_line = line_of(*request.text, fault.location.line);
      findings.push_back(std::move(fault));
    }
    return std::nullopt;
  });
}

std::optional<Bitcode> link_bitcode(const std::vector<std::string_view>& inputs,
                                    std::optional<Executable> executable,
                                    std::vector<Finding>& findings) {
  return on_large_stack([&]() -> std::optional<Bitcode> {
    Context context;
    llvm::Module module("program", context);
    llvm::Linker linker(module);
    for (const std::string_view input : inputs)
      if (linker.linkInModule(context.read_lazily(input))) {
        for (const std::string& message : context.errors)
          findings.push_back(link_error(message));
        return std::nullopt;
      }
    if (executable)
      findings = make_executable(module, *executable);
    if (!findings.empty())
      return std::nullopt;
    return written(module, executable.has_value());
  });
}

Bitcode read_bitcode(std::string bytes, bool is_executable) {
  Bitcode bitcode = {std::move(bytes)};
  if (!is_executable && !report::needs_sources())
    return bitcode;
  return on_large_stack([&] {
    Context context;
    const auto module = context.read_lazily(bitcode.bytes);
    Context::check(module->materializeAll());
    if (!report::needs_sources()) {
      describe(*module, bitcode);
      return std::move(bitcode);
    }
    if (!has_sources(*module))
      throw Error("the binary has no debug information");
    name_sources(*module); // The files may have moved since it was built.
    return written(*module, is_executable);
  });
}

} // namespace clforge::device::jit
