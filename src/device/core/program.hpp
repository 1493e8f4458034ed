#pragma once

#include "device/core/context.hpp"
#include "device/jit/program.hpp"

#include <optional>

namespace clforge::device::core {

class Program final : public Object {
public:
  enum class Origin { source, binary, link };
  enum class Obstacle { none, is_building, has_kernels };

  // How the last build, compilation or link went.
  struct State {
    cl_build_status status = CL_BUILD_NONE;
    std::string options;
    std::string log;
    std::shared_ptr<const jit::Program> code; // Null if there is none.
  };

  Program(std::shared_ptr<Context> context, Origin origin, std::string source,
          std::shared_ptr<const jit::Program> binary)
      : Object(std::move(context)), origin(origin), source(std::move(source)),
        binary(std::move(binary)), state_{.code = this->binary} {}

  const Origin origin;
  const std::string source;
  const std::shared_ptr<const jit::Program> binary; // What it was made from, if not source.

  State state() const;
  // Null unless it has been built into one.
  std::shared_ptr<const jit::Program> executable() const;

  // Replaces the code with what `step` gives, and leaves that in `outcome`; or else says what keeps
  // it from starting. Other threads can query the program meanwhile.
  Obstacle rebuild(const std::string& options, const std::function<jit::Outcome()>& step,
                   jit::Outcome& outcome);

private:
  friend class Kernel;

  mutable std::mutex mutex_;
  State state_;
  std::size_t kernel_count_ = 0;
};

} // namespace clforge::device::core
