#pragma once

#include "device/core/event.hpp"
#include "device/core/memory.hpp"
#include "device/core/program.hpp"
#include "device/core/region.hpp"

namespace clforge::device::core {

class Kernel final : public Object {
public:
  // As the specification says, a kernel does not keep its memory objects alive.
  struct Argument {
    device::Argument value;
    std::optional<std::weak_ptr<Memory>> memory;
  };
  using Arguments = std::vector<std::optional<Argument>>; // Empty where none is set.

  // `code` keeps the executable that it is part of alive.
  Kernel(std::shared_ptr<Program> program, std::shared_ptr<const jit::Kernel> code);
  ~Kernel() override;

  const std::shared_ptr<Program> program;
  const std::shared_ptr<const jit::Kernel> code;

  const Signature& signature() const { return code->signature(); }

  void set(std::size_t index, Argument argument);
  Arguments arguments() const;

  // Its `local` variables and the given `local` arguments together.
  std::size_t local_bytes(const Arguments& arguments) const;

  // The work of a launch, which holds `memory`, one or null for each value, until it has run.
  Event::Work launch(const Range& range, std::vector<device::Argument> values,
                     std::vector<std::shared_ptr<Memory>> memory) const;

private:
  mutable std::mutex mutex_;
  Arguments arguments_;
};

// For a launch that names none: sizes that divide the range, so all work-groups are alike.
Triple choose_local_size(const Triple& global_size);

} // namespace clforge::device::core
