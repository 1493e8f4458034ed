// Finds barriers that only some work-items of a work-group reach.
//
// One pass in source order follows which private variables differ between work-items. Where that
// is in doubt it assumes that they do not: the sanitizer finds what this misses.

#include "compiler/lints/program.hpp"

namespace clforge::compiler {
namespace {

using clang::Stmt;
using llvm::dyn_cast;
using Function = Program::Function;

bool is_collective(llvm::StringRef name) {
  return name == "barrier" || name == "wait_group_events" || name.starts_with("work_group_") ||
         name.starts_with("async_work_group_");
}

bool is_work_item_id(llvm::StringRef name) {
  return name == "get_local_id" || name == "get_global_id" || name == "get_local_linear_id" ||
         name == "get_global_linear_id" || name == "get_sub_group_local_id" ||
         name == "get_sub_group_id";
}

struct Summary {
  bool has_barrier = false;
  bool result_varies = false;
};
using Summaries = llvm::DenseMap<const Function*, Summary>;

class Walker {
public:
  static Summary summarize(const Program& program, Summaries& known, const Function& function) {
    if (known.try_emplace(&function).second) {
      Walker walker(program, known);
      walker.walk(function.declaration->getBody());
      known[&function] = walker.summary_;
    }
    return known[&function];
  }

private:
  Walker(const Program& program, Summaries& known) : program_(program), known_(known) {}

  // Gives whether the value of an expression varies between work-items.
  bool walk(const Stmt* statement) {
    if (!statement || llvm::isa<clang::UnaryExprOrTypeTraitExpr>(statement))
      return false;
    if (const auto* use = dyn_cast<clang::DeclRefExpr>(statement))
      return varying_.contains(use->getDecl());
    if (const auto* operation = dyn_cast<clang::BinaryOperator>(statement))
      return walk_operation(*operation);
    if (const auto* call = dyn_cast<clang::CallExpr>(statement))
      return walk_call(*call);
    if (!llvm::isa<clang::Expr>(statement) && walk_control(statement))
      return false;
    bool varies = false;
    for (const Stmt* child : statement->children())
      varies |= walk(child);
    return varies;
  }

  bool walk_control(const Stmt* statement) {
    if (const auto* group = dyn_cast<clang::DeclStmt>(statement)) {
      for (const clang::Decl* member : group->decls())
        if (const auto* variable = dyn_cast<clang::VarDecl>(member);
            variable && walk(variable->getInit()))
          varying_.insert(variable);
    } else if (const auto* branch = dyn_cast<clang::IfStmt>(statement)) {
      walk_under(branch->getCond(), {branch->getThen(), branch->getElse()});
    } else if (const auto* counted = dyn_cast<clang::ForStmt>(statement)) {
      walk(counted->getInit());
      walk_loop(counted->getCond(), {counted->getBody(), counted->getInc()});
    } else if (const auto* loop = dyn_cast<clang::WhileStmt>(statement)) {
      walk_loop(loop->getCond(), {loop->getBody()});
    } else if (const auto* repeat = dyn_cast<clang::DoStmt>(statement)) {
      walk_loop(repeat->getCond(), {repeat->getBody()});
    } else if (const auto* choice = dyn_cast<clang::SwitchStmt>(statement)) {
      walk_loop(choice->getCond(), {choice->getBody()});
    } else if (const auto* exit = dyn_cast<clang::ReturnStmt>(statement)) {
      summary_.result_varies |= walk(exit->getRetValue());
      if (condition_ && !left_function_)
        left_function_ = exit;
    } else if (llvm::isa<clang::BreakStmt, clang::ContinueStmt>(statement)) {
      if (condition_ && !left_loop_)
        left_loop_ = statement;
    } else {
      return false;
    }
    return true;
  }

  void walk_under(const Stmt* condition, std::initializer_list<const Stmt*> parts) {
    const Stmt* outer = condition_;
    if (walk(condition))
      condition_ = condition;
    for (const Stmt* part : parts)
      walk(part);
    condition_ = outer;
  }

  void walk_loop(const Stmt* condition, std::initializer_list<const Stmt*> parts) {
    const Stmt* outer = left_loop_;
    walk_under(condition, parts);
    left_loop_ = outer;
  }

  bool walk_operation(const clang::BinaryOperator& operation) {
    const bool right = walk(operation.getRHS());
    const bool left = walk(operation.getLHS());
    switch (operation.getOpcode()) {
    case clang::BO_Div: // These are how a work-group's number or start is had from a global id.
    case clang::BO_Shr:
      return right;
    case clang::BO_Sub:
      return left != right;
    default:
      break;
    }
    if (!operation.isAssignmentOp())
      return left || right;
    const bool varies = right || (left && operation.isCompoundAssignmentOp());
    if (const auto* target = dyn_cast<clang::DeclRefExpr>(operation.getLHS()->IgnoreParens());
        target && target->getType().getAddressSpace() == clang::LangAS::opencl_private) {
      if (varies)
        varying_.insert(target->getDecl());
      else
        varying_.erase(target->getDecl());
    }
    return varies;
  }

  bool walk_call(const clang::CallExpr& call) {
    bool varies = false;
    for (const clang::Expr* argument : call.arguments())
      varies |= walk(argument);
    const clang::FunctionDecl* callee = call.getDirectCallee();
    if (!callee)
      return false;
    const llvm::StringRef name = name_of(callee);
    const Function* body = program_.find(callee);
    const Summary summary = body ? summarize(program_, known_, *body)
                                 : Summary{is_collective(name), is_work_item_id(name)};
    if (summary.has_barrier) {
      summary_.has_barrier = true;
      report(call, "`" + name.str() + (body ? "`, which has a barrier," : "`"));
    }
    return summary.result_varies || (varies && !summary.has_barrier);
  }

  // One finding for each cause: the barriers after the first need no change of their own.
  void report(const clang::CallExpr& call, const std::string& what) {
    const Stmt* cause = condition_ ? condition_ : left_loop_ ? left_loop_ : left_function_;
    if (!cause || !reported_.insert(cause).second)
      return;
    program_.note(program_.warn(rules::divergent_barrier, call.getBeginLoc(),
                                what + " may be reached by only some work-items of a work-group",
                                call.getSourceRange()),
                  cause->getBeginLoc(),
                  condition_ ? "this condition depends on the work-item"
                             : "some work-items leave here, under a condition on their id");
  }

  const Program& program_;
  Summaries& known_;
  Summary summary_;
  llvm::DenseSet<const clang::ValueDecl*> varying_;
  llvm::DenseSet<const Stmt*> reported_;
  const Stmt* condition_ = nullptr; // The innermost varying condition around this point.
  const Stmt* left_loop_ = nullptr; // An earlier exit that only some work-items took.
  const Stmt* left_function_ = nullptr;
};

} // namespace

bool concerns_barriers(llvm::StringRef name) {
  return is_collective(name) || is_work_item_id(name);
}

void lint_barriers(const Program& program) {
  Summaries known;
  for (const Function& function : program.functions)
    Walker::summarize(program, known, function);
}

} // namespace clforge::compiler
