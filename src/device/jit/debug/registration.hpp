#pragma once

#include <memory>
#include <string>

namespace clforge::device::jit::debug {

// While it lives, gdb knows of an ELF object whose sections have their addresses in memory.
class Registration {
public:
  explicit Registration(std::string object);
  Registration(const Registration&) = delete;
  Registration& operator=(const Registration&) = delete;
  ~Registration();

  struct Entry;

private:
  std::string object_;
  std::unique_ptr<Entry> entry_;
};

} // namespace clforge::device::jit::debug
