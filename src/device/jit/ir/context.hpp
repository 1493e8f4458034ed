#pragma once

#include <clforge/error.hpp>

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/thread.h>

#include <future>

namespace clforge::device::jit {

// An LLVM context for one job. It keeps what LLVM reports; by default LLVM would print and exit.
class Context : public llvm::LLVMContext {
public:
  Context() { setDiagnosticHandlerCallBack(&Context::receive, this); }

  // Functions are read when they are materialized, so `bitcode` must outlive the module.
  std::unique_ptr<llvm::Module> read_lazily(std::string_view bitcode) {
    auto module = llvm::getLazyBitcodeModule({bitcode, "program"}, *this);
    check(module.takeError());
    return std::move(*module);
  }

  static void check(llvm::Error error) {
    if (error)
      throw Error("the built-in device cannot compile the program")
          .because(llvm::toString(std::move(error)));
  }

  std::vector<std::string> errors;
  std::vector<std::uint64_t> frame_sizes; // Of the functions with a "warn-stack-size" attribute.

private:
  static void receive(const llvm::DiagnosticInfo* info, void* self) {
    auto& context = *static_cast<Context*>(self);
    if (const auto* frame = llvm::dyn_cast<llvm::DiagnosticInfoStackSize>(info)) {
      context.frame_sizes.push_back(frame->getStackSize());
    } else if (info->getSeverity() == llvm::DS_Error) {
      llvm::raw_string_ostream text(context.errors.emplace_back());
      llvm::DiagnosticPrinterRawOStream printer(text);
      info->print(printer);
    }
  }
};

// LLVM recurses as deep as a program nests, and an application's thread may have a small stack.
template <typename Job>
auto on_large_stack(Job job) {
  std::packaged_task<decltype(job())()> task(std::move(job));
  llvm::thread(std::optional(256U << 20), [&] { task(); }).join();
  return task.get_future().get();
}

} // namespace clforge::device::jit
