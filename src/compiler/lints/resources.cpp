// Lints for what a kernel asks of the device and of the host: memory, sizes and layouts.

#include "base/text.hpp"
#include "compiler/lints/program.hpp"

#include <clang/AST/Attr.h>
#include <llvm/ADT/SetVector.h>

namespace clforge::compiler {
namespace {

using clang::LangAS;
using clang::QualType;
using Function = Program::Function;
using Variables = llvm::SetVector<const clang::VarDecl*>;

// Points at the variable that takes the sum past the limit.
void lint_total(const Program& program, const Function& kernel, const Variables& variables,
                const LintRule& rule, const char* space, const char* query) {
  const std::uint64_t limit = program.session.request.profile.number(query);
  std::uint64_t total = 0;
  const clang::VarDecl* over = nullptr;
  for (const clang::VarDecl* variable : variables) {
    total = llvm::SaturatingAdd(total, program.size_of(variable->getType()));
    if (!over && limit != 0 && total > limit)
      over = variable;
  }
  if (!over)
    return;
  const std::string amount =
      size_text(total) == size_text(limit) ? counted(total, "byte") : size_text(total);
  program.warn(rule, over->getLocation(),
               "kernel " + kernel.quoted_name() + " needs " + amount + " of " + space +
                   " memory, and the limit is " + size_text(limit),
               over->getLocation());
}

void lint_memory(const Program& program, const Function& kernel,
                 const llvm::DenseMap<const Function*, Variables>& used) {
  Variables locals;
  Variables constants;
  for (const Function* function : program.reachable_from(kernel))
    if (const auto found = used.find(function); found != used.end())
      for (const clang::VarDecl* variable : found->second)
        (variable->getType().getAddressSpace() == LangAS::opencl_local ? locals : constants)
            .insert(variable);
  lint_total(program, kernel, locals, rules::local_memory, "local", "CL_DEVICE_LOCAL_MEM_SIZE");
  lint_total(program, kernel, constants, rules::constant_memory, "constant",
             "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE");

  const std::uint64_t limit = program.session.request.profile.number("CL_DEVICE_MAX_CONSTANT_ARGS");
  std::uint64_t count = 0;
  for (const clang::ParmVarDecl* argument : kernel.declaration->parameters())
    if (argument->getType()->isPointerType() &&
        argument->getType()->getPointeeType().getAddressSpace() == LangAS::opencl_constant &&
        count++ == limit && limit != 0)
      program.warn(rules::constant_memory, argument->getLocation(),
                   "kernel " + kernel.quoted_name() + " has more than " +
                       counted(limit, "`constant` argument"),
                   argument->getLocation());
}

// The local and constant variables that each function declares or names.
llvm::DenseMap<const Function*, Variables> variables_used(const Program& program) {
  llvm::DenseMap<const Function*, Variables> used;
  for (const Function& function : program.functions) {
    for (const clang::VarDecl* variable : function.variables)
      if (variable->getType().getAddressSpace() == LangAS::opencl_local && variable->isUsed())
        used[&function].insert(variable);
    for (const clang::Stmt* statement : function.statements)
      if (const auto* use = llvm::dyn_cast<clang::DeclRefExpr>(statement);
          use && use->getType().getAddressSpace() == LangAS::opencl_constant)
        if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(use->getDecl());
            variable && variable->getDefinition())
          used[&function].insert(variable->getDefinition());
  }
  return used;
}

void lint_work_group(const Program& program, const Function& kernel) {
  const auto* required = kernel.declaration->getAttr<clang::ReqdWorkGroupSizeAttr>();
  if (!required)
    return;
  const DeviceProfile& profile = program.session.request.profile;
  const auto exceeds = [&](std::uint64_t size, std::uint64_t limit, const std::string& where) {
    if (limit == 0 || size <= limit)
      return false;
    program.warn(rules::work_group_size, required->getLocation(),
                 "kernel " + kernel.quoted_name() + " requires " + counted(size, "work-item") +
                     where + ", and the limit is " + std::to_string(limit),
                 required->getRange());
    return true;
  };
  std::vector<std::uint64_t> sizes;
  std::uint64_t total = 1;
  for (const clang::Expr* size : {required->getXDim(), required->getYDim(), required->getZDim()}) {
    sizes.push_back(size->EvaluateKnownConstInt(program.context).getZExtValue());
    total = llvm::SaturatingMultiply(total, sizes.back());
  }
  if (exceeds(total, profile.number("CL_DEVICE_MAX_WORK_GROUP_SIZE"), " in a work-group"))
    return;
  const std::vector<std::uint64_t> limits = profile.numbers("CL_DEVICE_MAX_WORK_ITEM_SIZES");
  for (std::size_t i = 0; i < std::min(sizes.size(), limits.size()); ++i)
    exceeds(sizes[i], limits[i], " in dimension " + std::to_string(i));
}

// Compares a struct with what a host programmer would write for it: the same members in plain C,
// with an array for each vector.
class LayoutComparer {
public:
  explicit LayoutComparer(const Program& program) : program_(program) {}

  void compare(const Function& kernel, const clang::ParmVarDecl& argument) {
    kernel_ = &kernel;
    argument_ = &argument;
    host_alignment({argument.getType()->getPointeeOrArrayElementType(), 0});
  }

private:
  std::uint64_t host_alignment(QualType type) {
    type = program_.context.getBaseElementType(type);
    if (const auto* vector = type->getAs<clang::VectorType>())
      type = vector->getElementType();
    if (type->isIncompleteType())
      return 1;
    const clang::RecordDecl* record = type->getAsRecordDecl();
    if (!record)
      return program_.context.getTypeAlignInChars(type).getQuantity();
    if (!alignments_.contains(record))
      alignments_.emplace(record, compare_record(*record, program_.size_of(type)));
    return alignments_[record];
  }

  std::uint64_t compare_record(const clang::RecordDecl& record, std::uint64_t size) {
    std::uint64_t alignment = std::max(1U, record.getMaxAlignment() / 8);
    std::uint64_t end = 0;
    const clang::FieldDecl* vector = nullptr;
    for (const clang::FieldDecl* field : record.fields()) {
      const QualType element = program_.context.getBaseElementType(field->getType());
      const std::uint64_t own =
          std::max<std::uint64_t>(host_alignment(element), field->getMaxAlignment() / 8);
      const std::uint64_t offset = program_.context.getFieldOffset(field) / 8;
      const auto* lanes = element->getAs<clang::VectorType>();
      if (is_address_sized(element) || element->isBooleanType())
        return report(*field, "has a size that differs between hosts and devices");
      if (lanes && lanes->getNumElements() == 3)
        return report(*field, "takes the room of 4 components on the device, not of 3");
      if (offset > llvm::alignTo(end, own))
        return report(*field, "starts at byte " + std::to_string(offset) +
                                  " on the device, and at byte " +
                                  std::to_string(llvm::alignTo(end, own)) + " in plain C");
      vector = lanes && !vector ? field : vector;
      alignment = std::max(alignment, own);
      end = std::max(end, offset + program_.size_of(field->getType()));
    }
    if (vector && size > llvm::alignTo(end, alignment))
      return report(*vector, "pads its struct to " + counted(size, "byte") +
                                 " on the device, from " +
                                 std::to_string(llvm::alignTo(end, alignment)) + " in plain C");
    return alignment;
  }

  // Gives the device's alignment, so that structs around this one are not reported as well.
  std::uint64_t report(const clang::FieldDecl& field, const std::string& problem) const {
    program_.note(program_.warn(rules::struct_layout, field.getLocation(),
                                "member " + in_quotes(name_of(&field)) + " " + problem,
                                field.getLocation()),
                  argument_->getLocation(),
                  "kernel " + kernel_->quoted_name() + " gets the struct from the host here");
    const QualType record = program_.context.getCanonicalTagType(field.getParent());
    return program_.context.getTypeAlignInChars(record).getQuantity();
  }

  const Program& program_;
  const Function* kernel_ = nullptr;
  const clang::ParmVarDecl* argument_ = nullptr;
  std::map<const clang::RecordDecl*, std::uint64_t> alignments_;
};

} // namespace

void lint_resources(const Program& program) {
  const auto used = variables_used(program);
  LayoutComparer layouts(program);
  for (const Function& kernel : program.functions) {
    if (!kernel.is_kernel())
      continue;
    lint_memory(program, kernel, used);
    lint_work_group(program, kernel);
    for (const clang::ParmVarDecl* argument : kernel.declaration->parameters())
      if (const QualType type = argument->getType(); // The host never sees local memory.
          !type->isPointerType() ||
          type->getPointeeType().getAddressSpace() != LangAS::opencl_local)
        layouts.compare(kernel, *argument);
  }
}

} // namespace clforge::compiler
