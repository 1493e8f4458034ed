#include "device/jit/object.hpp"

#include "base/text.hpp"
#include "compiler/front/hidden_pointer.hpp"
#include "device/builtins/library.hpp"
#include "device/jit/debug/debug_info.hpp"
#include "device/jit/instrument/instrument.hpp"
#include "device/jit/ir/code_generator.hpp"
#include "device/jit/ir/context.hpp"
#include "device/jit/ir/group_loops.hpp"
#include "device/jit/ir/lanes.hpp"
#include "device/jit/ir/lowering.hpp"
#include "device/jit/ir/reach.hpp"
#include "device/report/report.hpp"

#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Verifier.h>

namespace clforge::device::jit {
namespace {

// Up to this size a kernel is inlined whole, which loops over its work-items need to be of use.
constexpr std::uint64_t max_inlined_size = 40'000;

// Through the C interface, because the C++ one takes a minute to compile.
void run_passes(llvm::Module& module, llvm::TargetMachine& machine, const std::string& passes) {
  const std::unique_ptr<LLVMOpaquePassBuilderOptions, void (*)(LLVMPassBuilderOptionsRef)> options(
      LLVMCreatePassBuilderOptions(), LLVMDisposePassBuilderOptions);
  Context::check(
      llvm::unwrap(LLVMRunPasses(llvm::wrap(&module), passes.c_str(),
                                 reinterpret_cast<LLVMTargetMachineRef>(&machine), options.get())));
}

// A fault of our own rewriting must not become a crash in LLVM, or wrong code.
void verify(const llvm::Module& module) {
  std::string faults;
  if (llvm::raw_string_ostream text(faults); llvm::verifyModule(module, &text))
    throw Error("the built-in device cannot compile the kernel").because(faults);
}

void prepare_for_optimiser(llvm::Function& entry, bool inline_all) {
  const bool waits = has_barriers(*entry.getParent());
  for (llvm::Function& function : *entry.getParent()) {
    if (function.isDeclaration())
      continue;
    function.removeFnAttr(llvm::Attribute::OptimizeNone);
    function.removeFnAttr(llvm::Attribute::NoInline);
    // LLVM would fold the C library's functions with other results than they give when called.
    function.addFnAttr("no-builtins");
    if (&function == &entry)
      continue;
    if (inline_all)
      function.addFnAttr(llvm::Attribute::AlwaysInline);
    // Across a barrier, other work-items write through the same `restrict` pointer.
    if (waits)
      for (llvm::Argument& parameter : function.args())
        parameter.removeAttr(llvm::Attribute::NoAlias);
    for (llvm::Instruction& instruction : llvm::instructions(function))
      if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
        call->removeFnAttr(llvm::Attribute::NoInline);
        if (!waits)
          call->setNotConvergent();
      } else if (auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
                 variable && variable->getAllocatedType()->isSingleValueType()) {
        // Code that branches on an unset variable would otherwise be removed as unreachable.
        new llvm::StoreInst(llvm::Constant::getNullValue(variable->getAllocatedType()), variable,
                            false, variable->getAlign(), std::next(variable->getIterator()));
      }
  }
}

// The passes are the part of -O3 that kernels gain from, with our own two steps among them.
Schedule optimise(llvm::Function& entry, llvm::TargetMachine& machine, const Shape& shape,
                  bool inline_all, bool is_checked) {
  llvm::Module& module = *entry.getParent();
  const std::string combine = "instcombine<no-verify-fixpoint>";
  const std::string tidy = "sroa,early-cse<memssa>," + combine + ",simplifycfg";
  const std::string thorough = ",sroa,loop-mssa(loop-rotate,licm)," + combine +
                               ",loop(indvars,loop-deletion,loop-unroll-full)," + tidy +
                               ",gvn,sccp,correlated-propagation,dse,adce," + combine +
                               ",simplifycfg";
  prepare_for_optimiser(entry, inline_all);
  run_passes(module, machine,
             "function(sroa,early-cse,simplifycfg)," +
                 std::string(inline_all ? "always-inline" : "cgscc(inline,function-attrs)") +
                 ",globaldce,function(" + tidy + (is_checked ? "" : thorough) + ",loop-simplify)");
  const bool has_loops = add_group_loops(entry, shape, is_checked);
  verify(module);
  const Schedule schedule = has_loops ? Schedule::group : Schedule::fibres;
  // Calls of the checker keep work-items from running side by side.
  if (is_checked) {
    run_passes(module, machine,
               "function(sroa,early-cse,simplifycfg,loop-mssa(licm)," + combine + ")");
    return schedule;
  }
  const std::string canonical = ",lower-switch,loop-simplify,lcssa)";
  run_passes(module, machine, "function(" + tidy + canonical);
  if (has_loops && gains_from_lanes(entry, shape)) {
    run_passes(module, machine, "function(scalarizer<load-store>,early-cse,adce" + canonical);
    use_lanes(entry, shape);
    verify(module);
  }
  run_passes(module, machine,
             "function(" + tidy + ",loop-mssa(licm,simple-loop-unswitch<nontrivial>),simplifycfg," +
                 combine + ",loop-mssa(licm,indvars,loop-deletion),early-cse<memssa>,adce," +
                 "simplifycfg,loop(loop-rotate),loop-vectorize," + combine +
                 ",simplifycfg,slp-vectorizer,vector-combine,loop-unroll<O2>," + combine +
                 ",loop-mssa(licm),simplifycfg)");
  return schedule;
}

Object compile(const Recipe& recipe) {
  Context context;
  context.setDiscardValueNames(true);
  const auto machine = borrow_machine(recipe.optimise_for.has_value());
  const auto module = context.read_lazily(recipe.bitcode);
  llvm::Function& kernel = *module->getFunction(recipe.kernel);
  isolate(kernel);
  compiler::return_in_memory(*module);
  builtins::link(*module);
  retarget(kernel, *machine);
  const Reach::LocalLayout layout = Reach(kernel).local_layout();
  // Builtins are linked, and every access and division of the source is still there.
  std::string map;
  if (recipe.checks.in_kernels())
    map = instrument(kernel, layout,
                     {.checks = recipe.checks,
                      .has_filters = recipe.optimise_for.has_value(),
                      .is_for_debugger = report::is_debugging()})
              .encode();
  if (report::is_debugging())
    debug::keep_debug_info(kernel);
  else
    llvm::StripDebugInfo(*module);
  move_local_variables(*module, layout);
  define_arithmetic(kernel, host_has_fma());
  llvm::Function& entry = add_entry(kernel, recipe.optimise_for);

  if (!map.empty())
    verify(*module);

  const std::uint64_t inlined_size = Reach(entry).inlined_size();
  const bool inline_all = inlined_size <= max_inlined_size;
  Traits traits = {.schedule = has_barriers(*module) ? Schedule::fibres : Schedule::items,
                   .instructions = inline_all ? inlined_size : module->getInstructionCount()};
  if (recipe.optimise_for)
    traits.schedule = optimise(entry, *machine, *recipe.optimise_for, inline_all, !map.empty());

  std::string bytes = emit(*module, *machine, !map.empty());
  if (!context.errors.empty())
    throw Error("the built-in device cannot compile kernel " + in_quotes(recipe.kernel))
        .because(join(context.errors, "; "));
  // Nothing recurses, so no chain of calls holds a frame twice. Each may be aligned for `double16`.
  for (const std::uint64_t frame : context.frame_sizes)
    traits.stack_bytes += frame + 256;
  return {std::move(bytes), traits, std::move(map)};
}

} // namespace

Object make_object(const Recipe& recipe) {
  return on_large_stack([&] { return compile(recipe); });
}

} // namespace clforge::device::jit
