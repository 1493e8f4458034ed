#include "device/core/kernel.hpp"

#include "device/core/device.hpp"
#include "device/report/report.hpp"

#include <algorithm>
#include <cstdio>

namespace clforge::device::core {

Kernel::Kernel(std::shared_ptr<Program> program, std::shared_ptr<const jit::Kernel> code)
    : Object(program->context()), program(std::move(program)), code(std::move(code)),
      arguments_(signature().parameters.size()) {
  const std::lock_guard lock(this->program->mutex_);
  ++this->program->kernel_count_;
}

Kernel::~Kernel() {
  const std::lock_guard lock(program->mutex_);
  --program->kernel_count_;
}

void Kernel::set(std::size_t index, Argument argument) {
  const std::lock_guard lock(mutex_);
  arguments_[index] = std::move(argument);
}

Kernel::Arguments Kernel::arguments() const {
  const std::lock_guard lock(mutex_);
  return arguments_;
}

std::size_t Kernel::local_bytes(const Arguments& arguments) const {
  std::size_t total = signature().local_bytes;
  for (const auto& argument : arguments)
    if (const auto* local = argument ? std::get_if<LocalArgument>(&argument->value) : nullptr)
      total = saturating_add(total, local->size);
  return total;
}

Event::Work Kernel::launch(const Range& range, std::vector<device::Argument> values,
                           std::vector<std::shared_ptr<Memory>> memory) const {
  return [code = code, range, values = std::move(values), memory = std::move(memory)] {
    std::vector<checks::Buffer> buffers;
    if (report::checks().in_kernels())
      for (const auto& object : memory)
        buffers.push_back(object ? object->for_checks() : checks::Buffer{});
    if (const std::string printed = code->run(range, values, buffers); !printed.empty()) {
      std::fwrite(printed.data(), 1, printed.size(), stdout);
      std::fflush(stdout);
    }
  };
}

Triple choose_local_size(const Triple& global_size) {
  constexpr std::size_t usual = 256;
  const Device& device = Device::get();
  std::size_t room = std::min(usual, device.limit(CL_DEVICE_MAX_WORK_GROUP_SIZE));
  Triple local = {1, 1, 1};
  for (std::size_t i = 0; i < local.size(); ++i) {
    local[i] = std::clamp<std::size_t>(global_size[i], 1, std::min(room, device.item_sizes()[i]));
    while (global_size[i] % local[i] != 0)
      --local[i];
    room /= local[i];
  }
  return local;
}

} // namespace clforge::device::core
