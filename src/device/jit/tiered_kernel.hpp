#pragma once

#include "device/checks/log.hpp"
#include "device/jit/code.hpp"
#include "device/jit/kernel.hpp"

#include <atomic>
#include <functional>
#include <map>
#include <mutex>

namespace clforge::device::checks {
class Launch;
}

namespace clforge::device::jit {

struct Slots;

// A kernel that starts on code that is quick to make, and moves to optimised code, between two
// work-groups, once the time that it has taken and still will is more than optimising would take.
// CLFORGE_DEVICE_TIER, `quick` or `optimised`, keeps it to one of them.
class TieredKernel : public Kernel {
public:
  // `bitcode` must outlive it. `variables` gives the initialized code that defines the
  // program-scope variables, or null.
  TieredKernel(Signature signature, std::string_view bitcode,
               std::function<const Code*()> variables);

  const Signature& signature() const override { return signature_; }
  std::string run(const Range& range, std::span<const Argument> arguments,
                  std::span<const checks::Buffer> buffers) const override;

private:
  class Launch;

  // What is known of the kernel in work-groups of one shape.
  struct Variant {
    std::unique_ptr<const Code> owned;
    std::atomic<const Code*> optimised = nullptr;
    std::atomic<bool> is_claimed = false;  // Some thread has set out to optimise.
    std::atomic<double> quick_seconds = 0; // In all launches so far.
    std::atomic<double> group_seconds = 0; // As last measured; 0 before that.
  };

  std::string run_boxes(const Range& range, const Slots& slots, checks::Launch* checked) const;
  Recipe recipe(const std::optional<Shape>& shape) const;
  std::unique_ptr<const Code> load(const Object& object) const;
  Variant& variant_for(const Shape& shape) const;
  const Code& quick_code() const;
  void optimise(const Shape& shape, Variant& variant) const;
  void install(const Object& object, Variant& variant) const;

  Signature signature_;
  std::string_view bitcode_;
  std::function<const Code*()> variables_;
  enum class Tier { automatic, quick, optimised } tier_ = Tier::automatic;

  const Checks checks_;

  mutable std::mutex mutex_;
  mutable std::once_flag has_map_;
  mutable checks::Map map_;
  mutable checks::KnownSites known_sites_;
  mutable std::unique_ptr<const Code> quick_;
  mutable std::map<Shape, Variant> variants_;
};

} // namespace clforge::device::jit
