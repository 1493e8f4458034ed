// Asks Clang which builtins it declares, and links them all.

#include "base/text.hpp"
#include "compiler/front/embedded_headers.hpp"
#include "compiler/front/session.hpp"
#include "compiler/front_end.hpp"
#include "device/builtins/library.hpp"
#include "device/jit/fixture.hpp"
#include "harness/sandbox.hpp"

#include <clang/AST/GlobalDecl.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Sema/Lookup.h>
#include <clang/Sema/SemaConsumer.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

namespace clforge::test {
namespace {

namespace builtins = device::builtins;

// Every word of Clang's headers. Its table of builtins cannot be listed, only asked for a name.
std::set<std::string> candidate_names() {
  std::set<std::string> names;
  for (const auto& [file, text] : compiler::embedded_headers()) {
    std::string spaced(text);
    std::ranges::replace_if(spaced, [](char c) { return !llvm::isAlnum(c) && c != '_'; }, ' ');
    for (std::string& word : words(spaced))
      if (llvm::isAlpha(word.front()))
        names.insert(std::move(word));
  }
  return names;
}

// Has the code generator declare each overload of each name, with its symbol and its type.
class Declarer : public clang::SemaConsumer {
public:
  Declarer(std::unique_ptr<clang::CodeGenerator> generator, std::unique_ptr<llvm::Module>& module)
      : generator_(std::move(generator)), module_(module) {}

  void InitializeSema(clang::Sema& sema) override { sema_ = &sema; }

  // At the last declaration, because the scope in which Clang finds types is gone at the end.
  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(*group.begin());
    if (variable && variable->getName() == "last")
      declare_all(variable->getASTContext());
    return true;
  }

private:
  void declare_all(clang::ASTContext& context) {
    static_cast<clang::ASTConsumer&>(*generator_).Initialize(context);
    for (const std::string& name : candidate_names()) {
      clang::LookupResult found(*sema_, &context.Idents.get(name), {},
                                clang::Sema::LookupOrdinaryName);
      // The compiler's own, such as `to_global`, have no symbol of that name.
      if (context.Idents.get(name).getBuiltinID() == 0)
        sema_->LookupQualifiedName(found, context.getTranslationUnitDecl());
      for (clang::NamedDecl* declaration : found)
        if (auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration))
          generator_->GetAddrOfGlobal(function, false);
    }
    module_ = generator_->ReleaseModule();
  }

  std::unique_ptr<clang::CodeGenerator> generator_;
  std::unique_ptr<llvm::Module>& module_;
  clang::Sema* sema_ = nullptr;
};

class Link : public testing::Test {
protected:
  static compiler::Request request(const std::string& source, const std::string& language) {
    return {.text = source, .options = {"-cl-std=" + language}, .profile = jit_device()};
  }

  std::unique_ptr<llvm::Module> declarations(const std::string& source,
                                             const std::string& language) {
    const compiler::Request asked = request(source + "\nconstant int last = 0;", language);
    std::unique_ptr<llvm::Module> module;
    const compiler::Report report = compiler::run_clang(
        asked, compiler::BuildOptions::parse(asked.options), {"-triple", "nvptx64--"},
        [&](const compiler::Session& session) {
          return std::make_unique<Declarer>(
              clang::CreateLLVMCodeGen(session.clang, "declarations", context), module);
        });
    // Before 2.0, asking for a C11 atomic function reports that its types are missing.
    for (const Finding& finding : report.findings)
      EXPECT_THAT(finding.message, HasSubstr("not found; include the base header"));
    return module;
  }

  std::unique_ptr<llvm::Module> linked(const std::string& source) {
    compiler::Report report;
    auto module = generate_module(request(source, "CL3.0"), {"nvptx64--"}, context, report);
    if (!module)
      throw Error(report.findings.front().message);
    builtins::link(*module);
    EXPECT_FALSE(llvm::verifyModule(*module, &llvm::errs()));
    return module;
  }

  llvm::LLVMContext context;
};

// What the module uses that neither it, LLVM, the JIT nor native code has, or calls by a wrong
// type.
std::vector<std::string> unresolved(const llvm::Module& module) {
  static const std::set<llvm::StringRef> of_jit = {
      "__clforge_work_item", "__clforge_work_group_barrier", "__clforge_sub_group_barrier"};
  std::vector<std::string> names;
  for (const llvm::GlobalObject& object : module.global_objects()) {
    const llvm::StringRef name = object.getName();
    const bool is_generic = name.starts_with("llvm.") && !name.starts_with("llvm.nvvm");
    if (object.isDeclaration() && !object.use_empty() && !is_generic && !of_jit.contains(name) &&
        !builtins::native_function(name))
      names.push_back(name.str());
    for (const llvm::User* user : object.users())
      if (const auto* call = llvm::dyn_cast<llvm::CallInst>(user);
          call && call->getCalledOperand() == &object &&
          call->getFunctionType() != object.getValueType())
        names.push_back(name.str() + " by another type");
  }
  return names;
}

TEST_F(Link, ProvidesEveryBuiltinThatClangDeclares) {
  std::map<std::string, llvm::FunctionType*> types;
  for (const char* language : {"CL1.0", "CL1.1", "CL1.2", "CL3.0", "CLC++2021"})
    for (const char* source : {"", "#include <opencl-c.h>"}) {
      const auto module = declarations(source, language);
      EXPECT_GT(module->size(), 9000U) << language << source;
      for (const llvm::Function& function : *module)
        types[function.getName().str()] = function.getFunctionType();
    }
  // Clang declares functions of depth images even without cl_khr_depth_images.
  std::erase_if(types, [](const auto& entry) { return contains(entry.first, "_depth_"); });
  types.erase("printf");

  llvm::Module module("all", context);
  auto* caller =
      llvm::Function::Create(llvm::FunctionType::get(llvm::Type::getVoidTy(context), false),
                             llvm::GlobalValue::ExternalLinkage, "caller", module);
  auto* block = llvm::BasicBlock::Create(context, "", caller);
  for (const auto& [symbol, type] : types) {
    std::vector<llvm::Value*> arguments;
    for (llvm::Type* parameter : type->params())
      arguments.push_back(llvm::PoisonValue::get(parameter));
    llvm::CallInst::Create(module.getOrInsertFunction(symbol, type), arguments, "", block);
  }
  llvm::ReturnInst::Create(context, block);

  builtins::link(module);
  EXPECT_EQ(join(unresolved(module), "\n"), "");
  EXPECT_FALSE(llvm::verifyModule(module, &llvm::errs()));
}

TEST_F(Link, DefinesWhatClangCallsUndeclared) {
  const auto module = linked(R"(
    constant sampler_t s = CLK_FILTER_NEAREST;
    kernel void k(image1d_t image, global int* p) {
      int* q = p;
      printf("%v4hlf %p %p %p", read_imagef(image, s, 0), to_global(q), to_local(q), to_private(q));
    })");
  EXPECT_THAT(unresolved(*module), IsEmpty());
  EXPECT_TRUE(builtins::provides("printf"));
  EXPECT_FALSE(builtins::provides("_Z3sinc"));
}

TEST_F(Link, AddsOnlyWhatIsCalledAndHidesIt) {
  const auto module = linked("float f(float x) { return sin(x); }");
  std::vector<std::string> hidden;
  for (const llvm::Function& function : *module)
    if (function.hasInternalLinkage())
      hidden.push_back(function.getName().str());
  EXPECT_THAT(hidden, ElementsAre("_Z3sinf"));
  EXPECT_EQ(module->size(), 3U);
}

TEST_F(Link, NamesTheFamilyOfEachBuiltin) {
  const auto module = linked(R"(
    void f(image1d_t image, global int* g, local int* l) {
      async_work_group_copy(l, g, 1, 0);
      atomic_inc(g);
      barrier(0);
      work_group_all(1);
      read_imagei(image, 0);
      vload2(0, g);
      printf("");
      get_work_dim();
    })");
  std::vector<std::string> families;
  for (const llvm::Instruction& instruction : llvm::instructions(*module->getFunction("f")))
    if (const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction))
      families.emplace_back(
          call->getCalledFunction()->getFnAttribute(builtins::family_attribute).getValueAsString());
  EXPECT_THAT(families, ElementsAre("async-copy", "atomic", "barrier", "collective", "image",
                                    "plain", "printf", "work-item"));
}

TEST_F(Link, KeepsAProgramsFunctionApartFromTheBuiltinOfItsName) {
  const auto module = linked(R"(
    float __attribute__((overloadable)) sin(float x) { float c; return sincos(x, &c); })");
  EXPECT_TRUE(module->getFunction("_Z3sinf")->hasExternalLinkage());
  EXPECT_TRUE(module->getFunction("_Z3sinf")->use_empty());
  EXPECT_THAT(unresolved(*module), IsEmpty());
}

} // namespace
} // namespace clforge::test
