#pragma once

// Clang in this process, for OpenCL C and C++ for OpenCL.
//
// Safe in someone else's process: any number of threads may call it at once, and it prints nothing,
// sets no signal handler and needs no file of an LLVM installation. A fault in the source, such as
// an unreadable file or input past the limits of front/limits.hpp, is a finding. Only options that
// a driver would refuse are thrown, as OptionError.

#include "compiler/build_options.hpp"
#include "compiler/request.hpp"

#include <functional>
#include <memory>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace clforge::compiler {

// Whether a check with the same options and profile had this among its `plain_bodies`.
using KnownBody = std::function<bool(std::uint64_t key)>;

// Clang's errors and warnings with hints, and the portability lints. `is_known` only saves time.
Report check(const Request& request, const KnownBody& is_known = {});

struct ModuleOptions {
  // Such as "nvptx64--". The source sees the profile's macros and never this target's.
  std::string triple;
  std::string cpu;
  bool debug_info = false;           // -g turns it on too.
  bool kernel_argument_info = false; // Names in the metadata; -cl-kernel-arg-info does the same.
  // Emit as for -O2, with lifetime marks and type-based alias information, unless -cl-opt-disable
  // is given. Otherwise as for -O0, where Clang marks functions `noinline`, but not `optnone`.
  bool for_optimizer = false;
  bool value_names = false;                 // Keep the names of arguments and variables in the IR.
  std::vector<std::string> clang_arguments; // Further options of `clang -cc1`.
};

// The program as Clang emits it: no LLVM pass has run and no builtin is linked. Null if `report`
// holds an error. It has Clang's default warnings, as a driver's log would, and no lints.
std::unique_ptr<llvm::Module> generate_module(const Request& request, const ModuleOptions& options,
                                              llvm::LLVMContext& context, Report& report);

} // namespace clforge::compiler
