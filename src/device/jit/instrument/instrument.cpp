#include "compiler/front/hidden_pointer.hpp"
#include "device/jit/instrument/rewriter.hpp"
#include "device/jit/ir/executable.hpp"
#include "device/jit/ir/lowering.hpp"
#include "device/zeros.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>

namespace clforge::device::jit {
namespace {

using checks::Space;
using checks::Variable;
using llvm::Instruction;

// With more places than this, a stamp would leave too few bits for the rest.
constexpr std::uint64_t max_chained_places = 1 << 18;

const llvm::DbgVariableRecord* declaration_of(const llvm::Argument& parameter) {
  for (const Instruction& instruction : parameter.getParent()->getEntryBlock())
    for (const llvm::DbgVariableRecord& record :
         llvm::filterDbgVars(instruction.getDbgRecordRange()))
      if (record.getVariable()->getArg() == parameter.getArgNo() + 1)
        return &record;
  return nullptr;
}

void add_arguments(Subject& subject) {
  const Signature signature = signature_of(subject.kernel);
  for (llvm::Argument& argument : subject.kernel.args()) {
    const Parameter& parameter = signature.parameters[argument.getArgNo()];
    constexpr std::array spaces = {Space::none,  Space::global, Space::constant,
                                   Space::local, Space::image,  Space::none};
    Variable variable = {.name = parameter.name,
                         .elements = {.dimensions = {0}},
                         .space = spaces.at(static_cast<unsigned>(parameter.kind)),
                         .storage = Variable::Storage::argument,
                         .position = argument.getArgNo()};
    if (variable.space == Space::none)
      continue;
    if (const llvm::DbgVariableRecord* record = declaration_of(argument)) {
      describe(variable, record->getVariable(), true);
      variable.declaration = location_of(record->getDebugLoc());
    }
    // An earlier launch may have left a pointer to it in memory.
    variable.escapes = variable.space == Space::global || variable.space == Space::constant;
    subject.variables[&argument] = subject.add_variable(std::move(variable));
  }
}

// Returns those whose addresses only the loader knows.
std::vector<llvm::Constant*> add_globals(Subject& subject, const Reach& reach,
                                         const Reach::LocalLayout& layout) {
  std::vector<llvm::Constant*> loaded;
  for (llvm::GlobalVariable* global : reach.variables) {
    if (!global->getName().starts_with("cl."))
      continue;
    Variable variable = {.space = Space::local,
                         .storage = Variable::Storage::local_memory,
                         .position = layout.offsets.lookup(global),
                         .size = subject.data.getTypeAllocSize(global->getValueType())};
    if (global->getAddressSpace() != local_space) {
      variable.space = global->isConstant() ? Space::constant : Space::global;
      variable.storage = Variable::Storage::program;
      variable.position = loaded.size();
      variable.escapes = true;
      global->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::None);
      loaded.emplace_back(global);
    }
    llvm::SmallVector<llvm::DIGlobalVariableExpression*, 1> sources;
    global->getDebugInfo(sources);
    if (!sources.empty())
      describe(variable, sources.front()->getVariable());
    subject.variables[global] = subject.add_variable(std::move(variable));
  }
  return loaded;
}

void export_addresses(llvm::Module& module, std::vector<llvm::Constant*> addresses) {
  auto* pointer = llvm::PointerType::get(module.getContext(), 0);
  for (llvm::Constant*& address : addresses)
    address = llvm::ConstantExpr::getPointerBitCastOrAddrSpaceCast(address, pointer);
  auto* type = llvm::ArrayType::get(pointer, addresses.size());
  new llvm::GlobalVariable(module, type, true, llvm::GlobalValue::ExternalLinkage,
                           llvm::ConstantArray::get(type, addresses), checks::addresses_symbol);
}

// Calls pass null until `Emitter::send` has a frame for them.
void add_frame_parameters(Subject& subject) {
  for (llvm::Function*& function : llvm::drop_end(subject.functions)) {
    function = &compiler::with_pointer(*function, function->getReturnType());
    for (llvm::User* user : llvm::to_vector(function->users())) {
      auto& call = *llvm::cast<Instruction>(user);
      call.replaceAllUsesWith(compiler::call_with(
          call, llvm::ConstantPointerNull::get(llvm::PointerType::get(call.getContext(), 0))));
      call.eraseFromParent();
    }
  }
}

std::vector<Instruction*> in_order(llvm::Function& function) {
  std::vector<Instruction*> instructions;
  for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&function))
    for (Instruction& instruction : *block)
      instructions.push_back(&instruction);
  return instructions;
}

// Some instructions have no line of their own.
Location location_near(const Instruction& instruction) {
  for (const Instruction* at = &instruction; at; at = at->getPrevNode())
    if (Location location = location_of(at->getDebugLoc()); location.line != 0)
      return location;
  const llvm::DISubprogram* function = instruction.getFunction()->getSubprogram();
  return function ? Location{function->getFilename().str(), function->getLine()} : Location{};
}

void add_sites(Plan& plan, const std::vector<std::vector<Instruction*>>& code) {
  Subject& subject = plan.subject;
  llvm::DenseMap<const llvm::Function*, std::size_t> numbers;
  for (std::size_t i = 0; i < code.size(); ++i) {
    numbers[subject.functions[i]] = i;
    checks::Function& function = subject.map.functions.emplace_back();
    function.name = source_name(*subject.functions[i]);
    for (const Instruction* instruction : code[i]) {
      plan.finds_pointers |= llvm::isa<llvm::LoadInst, llvm::IntToPtrInst>(instruction) &&
                             instruction->getType()->isPointerTy() &&
                             !subject.trusted.contains(instruction);
      subject.map.synchronises |= subject.checks.races && synchronises(*instruction);
      if (!needs_site(subject, plan.flow, *instruction))
        continue;
      plan.sites[instruction] = function.sites.size();
      // A branch has the place of its statement, and its condition a better one.
      const auto* condition = instruction->isTerminator()
                                  ? llvm::dyn_cast<Instruction>(instruction->getOperand(0))
                                  : nullptr;
      const bool is_near = condition && condition->getParent() == instruction->getParent() &&
                           llvm::isa<llvm::CmpInst>(condition);
      function.sites.push_back(
          {location_near(is_near ? *condition : *instruction), builtin_behind(*instruction).str()});
      if (is_users(callee_of(*instruction)))
        function.sites.back().callee = numbers[callee_of(*instruction)];
    }
  }
}

void number_places(checks::Map& map) {
  std::uint64_t total = 0;
  for (checks::Function& function : map.functions) {
    function.places = 0;
    function.first_place = map.has_chains ? 0 : total;
    for (checks::Site& site : function.sites) {
      site.offset = function.places++;
      if (site.callee && map.has_chains)
        function.places += std::min(map.functions[*site.callee].places, max_chained_places);
    }
    total = function.first_place + function.places;
  }
  map.place_bits = llvm::bit_width(total);
  if (total >= max_chained_places && std::exchange(map.has_chains, false))
    number_places(map);
}

} // namespace

checks::Map instrument(llvm::Function& kernel, const Reach::LocalLayout& layout,
                       const Instrumentation& options) {
  Subject subject(kernel, options);
  const Reach reach(kernel);
  add_arguments(subject);
  const std::vector<llvm::Constant*> loaded = add_globals(subject, reach, layout);
  std::vector<llvm::Function*> builtins;
  for (llvm::Function* function : reach.functions)
    if (is_users(function))
      prepare(subject, *subject.functions.emplace_back(function));
    else
      builtins.push_back(function);
  subject.map.private_size = llvm::alignTo(subject.map.private_size, largest_type_size);
  if (has_barriers(subject.module))
    subject.map.row_stride = subject.map.private_size * (options.checks.uninitialized ? 2 : 1);
  add_frame_parameters(subject);

  Plan plan(subject);
  plan.roots.resize(subject.map.variables.size());
  for (const auto& [root, variable] : subject.variables)
    plan.roots[variable] = root;
  std::vector<std::vector<Instruction*>> code;
  for (llvm::Function* function : subject.functions) {
    plan.frames[function] = Frame(plan.flow, *function);
    code.push_back(in_order(*function));
  }
  add_sites(plan, code);
  number_places(subject.map);
  for (std::size_t i = 0; i < code.size(); ++i)
    Rewriter(plan, i).run(code[i]);
  for (Instruction* instruction : subject.spent)
    instruction->dropAllReferences();
  for (Instruction* instruction : subject.spent)
    instruction->eraseFromParent();

  for (llvm::Function* builtin : llvm::reverse(builtins))
    if (builtin->use_empty())
      builtin->eraseFromParent();
  export_addresses(subject.module, loaded);
  return std::move(subject.map);
}

} // namespace clforge::device::jit
