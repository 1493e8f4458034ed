#pragma once

#include "device/jit/object.hpp"

#include <memory>

namespace clforge::device::jit {

// An object in executable memory, which is given back on destruction.
class Code {
public:
  enum class Role { kernel, variables };

  // `variables` is the code that defines the program-scope variables, or null. It must outlive
  // this.
  Code(const Object& object, const Code* variables, Role role = Role::kernel);
  ~Code();

  Entry entry() const;
  const Traits& traits() const { return traits_; }
  // Of checked code: see `checks::addresses_symbol`.
  std::byte* const* addresses() const;

private:
  struct Loaded;
  std::unique_ptr<Loaded> loaded_;
  std::unique_ptr<Loaded> shown_; // A second copy, while a kernel is being debugged.
  Traits traits_;
};

} // namespace clforge::device::jit
