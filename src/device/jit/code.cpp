#include "device/jit/code.hpp"

#include "device/builtins/library.hpp"
#include "device/checks/abi.hpp"
#include "device/jit/run/fibres.hpp"

#include <clforge/error.hpp>

#include <llvm/ExecutionEngine/SectionMemoryManager.h>

#include <dlfcn.h>

namespace clforge::device::jit {

struct Code::Loaded : llvm::SectionMemoryManager {
  // All sections in one reservation, since the code reaches its data with 32-bit offsets.
  explicit Loaded(const Loaded* variables)
      : SectionMemoryManager(nullptr, true), variables(variables) {}

  llvm::JITSymbol findSymbol(const std::string& name) override {
    if (variables)
      if (const llvm::JITEvaluatedSymbol variable = variables->linker.getSymbol(name))
        return variable;
    void* address = builtins::native_function(name);
    if (name == work_group_barrier_symbol)
      address = reinterpret_cast<void*>(&wait_for_work_group);
    else if (name == sub_group_barrier_symbol)
      address = reinterpret_cast<void*>(&wait_for_sub_group);
    else if (name.starts_with(checks::function_prefix))
      address = checks::function_named(name);
    else if (!address) // The code generator's own helpers, such as `memcpy` and `__truncdfhf2`.
      address = ::dlsym(RTLD_DEFAULT, name.c_str());
    if (!address)
      return nullptr;
    return {reinterpret_cast<std::uintptr_t>(address), llvm::JITSymbolFlags::Exported};
  }

  const Loaded* variables;
  llvm::RuntimeDyld linker{*this, *this};
};

Code::Code(const Object& object, const Code* variables)
    : loaded_(std::make_unique<Loaded>(variables ? variables->loaded_.get() : nullptr)),
      traits_(object.traits) {
  const auto fail = [](std::string cause) {
    return Error("the built-in device cannot load a kernel's code").because(std::move(cause));
  };
  auto file = llvm::object::ObjectFile::createObjectFile({object.bytes, "kernel"});
  if (!file)
    throw fail(llvm::toString(file.takeError()));
  llvm::RuntimeDyld& linker = loaded_->linker;
  // A debugger would be told of the object here, with what this call returns.
  linker.loadObject(**file);
  if (!linker.hasError())
    linker.resolveRelocations();
  if (linker.hasError())
    throw fail(linker.getErrorString().str());
  if (std::string cause; loaded_->finalizeMemory(&cause))
    throw fail(cause).hint("allow this process to map executable memory");
  entry_ = reinterpret_cast<Entry>(linker.getSymbolLocalAddress(entry_symbol));
  addresses_ =
      static_cast<std::byte* const*>(linker.getSymbolLocalAddress(checks::addresses_symbol));
}

Code::~Code() = default;

} // namespace clforge::device::jit
