#pragma once

#include "device/jit/object.hpp"

#include <memory>

namespace clforge::device::jit {

// An object in executable memory, which is given back on destruction.
class Code {
public:
  // `variables` is the code that defines the program-scope variables, or null. It must outlive
  // this.
  Code(const Object& object, const Code* variables);
  ~Code();

  Entry entry() const { return entry_; }
  const Traits& traits() const { return traits_; }
  // Of checked code: see `checks::addresses_symbol`.
  std::byte* const* addresses() const { return addresses_; }

private:
  struct Loaded;
  std::unique_ptr<Loaded> loaded_;
  Entry entry_ = nullptr;
  std::byte* const* addresses_ = nullptr;
  Traits traits_;
};

} // namespace clforge::device::jit
