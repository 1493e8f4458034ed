// Finds the first use of each optional feature.

#include "base/text.hpp"
#include "compiler/front/diagnostics.hpp"
#include "compiler/lints/program.hpp"

#include <clang/Basic/SourceManager.h>

namespace clforge::compiler {
namespace {

using clang::LangAS;
using clang::QualType;
using clang::SourceLocation;
using llvm::dyn_cast;

// The first macro is the one to test. The rest are its other names, and what needs it.
struct Feature {
  const char* what;
  std::vector<std::string> macros;
  int optional_from = 100; // The first version of the language in which it is optional.
};

const Feature images = {"an image", {"__IMAGE_SUPPORT__"}};
const Feature int64 = {"a 64-bit integer", {"cles_khr_int64"}};
const Feature fp64 = {"`double`", {"cl_khr_fp64", "__opencl_c_fp64", "cl_amd_fp64"}};
const Feature fp16 = {"`half` arithmetic", {"cl_khr_fp16"}};
const Feature atomics64 = {"a 64-bit atomic",
                           {"cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"}};
const Feature image3d_writes = {"writing to a 3D image",
                                {"cl_khr_3d_image_writes", "__opencl_c_3d_image_writes"}};
const Feature sub_groups = {"a sub-group function",
                            {"cl_khr_subgroups", "__opencl_c_subgroups", "cl_intel_subgroups"}};
const Feature generic_pointers = {
    "a generic pointer",
    {"__opencl_c_generic_address_space", "__opencl_c_pipes", "__opencl_c_device_enqueue"},
    300};
const Feature global_variables = {
    "a `global` variable",
    {"__opencl_c_program_scope_global_variables", "__opencl_c_device_enqueue"},
    300};
const Feature collectives = {
    "a work-group function", {"__opencl_c_work_group_collective_functions"}, 300};
const Feature read_write_images = {"a `read_write` image", {"__opencl_c_read_write_images"}, 300};
const Feature pipes = {"a pipe", {"__opencl_c_pipes"}, 300};
const Feature device_enqueue = {"enqueuing from a kernel", {"__opencl_c_device_enqueue"}, 300};

class Uses {
public:
  explicit Uses(const Program& program) : program_(program) {
    for (const clang::VarDecl* variable : program.globals)
      see_variable(*variable);
    for (const Program::Function& function : program.functions) {
      see_type(function.declaration->getReturnType(), function.declaration->getTypeSpecStartLoc());
      for (const clang::VarDecl* variable : function.variables)
        see_variable(*variable);
      for (const Program::Call& call : function.calls)
        see_call(call);
      for (const clang::Stmt* statement : function.statements)
        if (const auto* cast = dyn_cast<clang::ExplicitCastExpr>(statement))
          see_type(cast->getType(), cast->getBeginLoc());
        else if (const auto* load = dyn_cast<clang::ImplicitCastExpr>(statement);
                 load && load->getType()->isHalfType())
          use(fp16, load->getBeginLoc());
    }
  }

  std::vector<std::pair<const Feature*, SourceLocation>> first;

private:
  void use(const Feature& feature, SourceLocation at) {
    if (at.isInvalid())
      return;
    const auto known = llvm::find_if(first, [&](const auto& one) { return one.first == &feature; });
    if (known == first.end())
      first.emplace_back(&feature, at);
    else if (program_.context.getSourceManager().isBeforeInTranslationUnit(at, known->second))
      known->second = at;
  }

  void see_type(QualType type, SourceLocation at) {
    bool is_pointee = false;
    while (type->isPointerType() || type->isArrayType()) {
      is_pointee |= type->isPointerType();
      type = type->isPointerType() ? type->getPointeeType()
                                   : type->castAsArrayTypeUnsafe()->getElementType();
    }
    if (const auto* vector = type->getAs<clang::VectorType>()) {
      type = vector->getElementType();
      is_pointee = false; // Every device has pointers to half, but not to its vectors.
    }
    if (const clang::RecordDecl* record = type->getAsRecordDecl()) {
      if (!program_.context.getSourceManager().isInSystemHeader(record->getLocation()) &&
          records_.insert(record).second)
        for (const clang::FieldDecl* field : record->fields())
          see_type(field->getType(), field->getTypeSpecStartLoc());
    } else if (type->isDoubleType()) {
      use(fp64, at);
    } else if (type->isHalfType() && !is_pointee) {
      use(fp16, at);
    } else if (type->isPipeType()) {
      use(pipes, at);
    } else if (type->isImageType()) {
      use(images, at);
      if (type->isOCLImage3dWOType() || type->isOCLImage3dRWType())
        use(image3d_writes, at);
      if (llvm::StringRef(type.getCanonicalType().getAsString()).contains("read_write"))
        use(read_write_images, at);
    } else if (!program_.session.features.int64 && type->isIntegerType() &&
               program_.size_of(type) == 8 && !is_address_sized(type)) {
      use(int64, at);
    }
  }

  void see_variable(const clang::VarDecl& variable) {
    see_type(variable.getType(), variable.getTypeSpecStartLoc());
    if (variable.getType().getAddressSpace() == LangAS::opencl_global &&
        !variable.getType()->isSamplerT())
      use(global_variables, variable.getLocation());
    if (variable.hasInit())
      see_pointer(*variable.getInit());
  }

  // Without the feature a plain pointer is private, so only the other spaces need it.
  void see_pointer(const clang::Expr& value) {
    const QualType from = value.IgnoreParenCasts()->getType();
    if (!value.getType()->isPointerType() ||
        value.getType()->getPointeeType().getAddressSpace() != LangAS::opencl_generic)
      return;
    const LangAS space = (from->isPointerType() ? from->getPointeeType() : from).getAddressSpace();
    if ((from->isPointerType() || from->isArrayType()) &&
        (space == LangAS::opencl_global || space == LangAS::opencl_local))
      use(generic_pointers, value.getBeginLoc());
  }

  void see_call(const Program::Call& call) {
    if (!program_.is_builtin(call.callee)) {
      for (const clang::Expr* argument : call.site->arguments())
        see_pointer(*argument);
      return;
    }
    const llvm::StringRef name = name_of(call.callee);
    const SourceLocation at = call.site->getBeginLoc();
    if (name.starts_with("convert_") || name.starts_with("vload"))
      see_type(call.site->getType(), at);
    else if (name.contains("sub_group"))
      use(sub_groups, at);
    else if (name.starts_with("work_group_") && name != "work_group_barrier")
      use(collectives, at);
    else if (name == "enqueue_kernel")
      use(device_enqueue, at);
    else if (name.starts_with("atom") && call.site->getNumArgs() != 0)
      if (const QualType target = call.site->getArg(0)->getType()->getPointeeType();
          !target.isNull() && program_.size_of(target) == 8)
        use(atomics64, at);
  }

  const Program& program_;
  llvm::DenseSet<const clang::RecordDecl*> records_;
};

} // namespace

std::vector<ReportedFeature> lint_features(const Program& program) {
  const DeviceFeatures& device = program.session.features;
  std::vector<ReportedFeature> reported;
  const Uses uses(program);
  for (const auto& [feature, at] : uses.first) {
    const std::string what = feature->what;
    const std::string macro = feature == &sub_groups && device.language.version >= 300
                                  ? "__opencl_c_subgroups"
                                  : feature->macros.front();
    if (feature == &int64 || (feature == &images && !device.images)) {
      program.session.diagnostics.add(
          {.kind = compile_error_kind,
           .message = "this is " + what + ", which the device does not support",
           .hint = "put the code that needs it under `#ifdef " + macro + "`"},
          program.context.getSourceManager(), at);
    } else if (feature != &images && device.language.version >= feature->optional_from &&
               !(feature == &image3d_writes && device.language.version == 200)) {
      const std::string message = what + " is used without a test for " + in_quotes(macro);
      if (program.warn(rules::unguarded_feature, at, message))
        reported.push_back({message, feature->macros});
    }
  }
  return reported;
}

} // namespace clforge::compiler
