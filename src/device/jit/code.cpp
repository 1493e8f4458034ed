#include "device/jit/code.hpp"

#include "device/builtins/library.hpp"
#include "device/checks/abi.hpp"
#include "device/jit/debug/focus.hpp"
#include "device/jit/debug/registration.hpp"
#include "device/jit/run/fibres.hpp"
#include "device/report/report.hpp"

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

  // gdb is told of it if `is_shown`.
  void load(const Object& object, bool is_shown) {
    const auto fail = [](std::string cause) {
      return Error("the built-in device cannot load a kernel's code").because(std::move(cause));
    };
    auto file = llvm::object::ObjectFile::createObjectFile({object.bytes, "kernel"});
    if (!file)
      throw fail(llvm::toString(file.takeError()));
    const auto placed = linker.loadObject(**file);
    if (!linker.hasError())
      linker.resolveRelocations();
    if (linker.hasError())
      throw fail(linker.getErrorString().str());
    if (std::string cause; finalizeMemory(&cause))
      throw fail(cause).hint("allow this process to map executable memory");
    for (const llvm::object::SectionRef& section : (*file)->sections())
      if (section.isText() && section.getSize() > copy.text_size)
        copy = {reinterpret_cast<Entry>(linker.getSymbolLocalAddress(entry_symbol)),
                placed->getSectionLoadAddress(section), section.getSize()};
    addresses =
        static_cast<std::byte* const*>(linker.getSymbolLocalAddress(checks::addresses_symbol));
    if (is_shown)
      registration.emplace(placed->getObjectForDebug(**file).getBinary()->getData().str());
  }

  const Loaded* variables;
  llvm::RuntimeDyld linker{*this, *this};
  debug::Copy copy;
  std::byte* const* addresses = nullptr;
  std::optional<debug::Registration> registration;
};

Code::Code(const Object& object, const Code* variables, Role role)
    : loaded_(std::make_unique<Loaded>(variables ? variables->loaded_.get() : nullptr)),
      traits_(object.traits) {
  loaded_->load(object, report::is_debugging() && role == Role::variables);
  if (report::is_debugging() && role == Role::kernel) {
    shown_ = std::make_unique<Loaded>(loaded_->variables);
    shown_->load(object, true);
  }
}

Code::~Code() = default;

std::byte* const* Code::addresses() const {
  return loaded_->addresses;
}

Entry Code::entry() const {
  return shown_ ? debug::entry_between(loaded_->copy, shown_->copy) : loaded_->copy.entry;
}

} // namespace clforge::device::jit
