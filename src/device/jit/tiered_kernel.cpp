#include "device/jit/tiered_kernel.hpp"

#include "base/text.hpp"
#include "device/builtins/print.hpp"
#include "device/checks/launch.hpp"
#include "device/jit/debug/focus.hpp"
#include "device/jit/object_cache.hpp"
#include "device/jit/run/team.hpp"
#include "device/jit/run/worker.hpp"
#include "device/report/report.hpp"

#include <clforge/error.hpp>

#include <algorithm>
#include <chrono>

namespace clforge::device::jit {
namespace {

// A thread takes work-groups for about this long at a time.
constexpr double batch_seconds = 100e-6;
// Less work than this is done before a helper would be awake.
constexpr double worth_helpers_seconds = 60e-6;
// For checked work-items, until some have been timed.
constexpr double guessed_item_seconds = 100e-9;

// Fitted to the kernels of the benchmarks and of CLBlast, most of which it gets within a factor
// of 2. Checked code takes fewer passes.
double seconds_to_optimise(const Traits& traits, const Checks& checks) {
  const double unchecked = 10e-3 + 80e-6 * static_cast<double>(traits.instructions);
  return checks.in_kernels() ? unchecked / 2 : unchecked;
}

} // namespace

// One box of work-groups, shared out in order among the threads that come.
class TieredKernel::Launch {
public:
  Launch(const TieredKernel& kernel, const Range& range, const Box& box, const Slots& slots,
         checks::Launch* checked)
      : kernel_(kernel), range_(range), box_(box), slots_(slots), checked_(checked),
        total_(box.group_count()), variant_(kernel.variant_for(box.shape)),
        quick_(variant_.optimised ? nullptr : &kernel.quick_code()) {}

  std::string run() {
    {
      Team team([this] { work(nullptr); });
      work(&team);
    }
    if (failure_)
      std::rethrow_exception(failure_);
    std::string printed;
    for (const auto& [first, text] : printed_)
      printed += text;
    return printed;
  }

private:
  // `team` is null in a helper.
  void work(Team* team) noexcept {
    try {
      Worker worker(range_, box_, slots_, checked_);
      // The first batch is one work-group, in case this launch's are much slower than the last's.
      double group_seconds = variant_.group_seconds;
      for (std::size_t count = 1;;) {
        const std::size_t first = next_.fetch_add(count);
        if (first >= total_ || (checked_ && checked_->is_stopped()))
          break;
        count = std::min(count, total_ - first);
        const std::size_t left = total_ - first - count;
        if (team && (!checked_ || checked_->is_shared()) &&
            (group_seconds == 0 ||
             group_seconds * static_cast<double>(left) > worth_helpers_seconds))
          team->recruit(left);
        group_seconds = run_batch(worker, first, count) / static_cast<double>(count);
        count = std::clamp<std::size_t>(
            std::min(static_cast<std::size_t>(batch_seconds / group_seconds), count * 16), 1,
            left / core_count() + 1);
      }
      if (team)
        variant_.group_seconds = group_seconds;
    } catch (...) {
      next_ = total_;
      const std::scoped_lock lock(mutex_);
      failure_ = std::current_exception();
    }
  }

  double run_batch(Worker& worker, std::size_t first, std::size_t count) {
    const Code* optimised = variant_.optimised;
    const auto start = std::chrono::steady_clock::now();
    std::string text = worker.run(optimised ? *optimised : *quick_, first, count);
    const double seconds = std::max(
        1e-9, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    if (!text.empty()) {
      const std::scoped_lock lock(mutex_);
      if (printed_size_ < builtins::max_printed_size) {
        printed_size_ += text.size();
        printed_.emplace(first, std::move(text));
      }
    }
    if (!optimised && kernel_.tier_ == Tier::automatic)
      optimise_if_it_pays(seconds, count);
    return seconds;
  }

  // The other threads go on with the quick code meanwhile. A launch that is over is not held up.
  // Times are those that the application waits, with all cores at work.
  void optimise_if_it_pays(double seconds, std::size_t count) {
    seconds /= static_cast<double>(std::min<std::size_t>(core_count(), total_));
    const double spent = variant_.quick_seconds += seconds;
    const std::size_t left = total_ - std::min(total_, next_.load());
    // A first, short batch says more about page faults than about the kernel.
    const double ahead = spent < batch_seconds * 4
                             ? 0
                             : seconds / static_cast<double>(count) * static_cast<double>(left);
    if (left > 0 && spent + ahead > seconds_to_optimise(quick_->traits(), kernel_.checks_))
      kernel_.optimise(box_.shape, variant_);
  }

  const TieredKernel& kernel_;
  const Range& range_;
  const Box& box_;
  const Slots& slots_;
  checks::Launch* checked_;
  const std::size_t total_;
  Variant& variant_;
  const Code* quick_;
  std::atomic<std::size_t> next_ = 0;

  std::mutex mutex_;
  std::map<std::size_t, std::string> printed_; // By first work-group, so the order is always one.
  std::size_t printed_size_ = 0;
  std::exception_ptr failure_;
};

TieredKernel::TieredKernel(Signature signature, std::string_view bitcode,
                           std::function<const Code*()> variables)
    : signature_(std::move(signature)), bitcode_(bitcode), variables_(std::move(variables)),
      checks_(report::checks().in_kernels() ? report::checks() : Checks{}) {
  const std::string setting = lower(trim(environment_variable("CLFORGE_DEVICE_TIER")));
  if (setting == "quick" || report::is_debugging())
    tier_ = Tier::quick;
  else if (setting == "optimised" || setting == "optimized")
    tier_ = Tier::optimised;
  else if (!setting.empty())
    throw Error("cannot read CLFORGE_DEVICE_TIER=" + setting)
        .hint("set it to `quick` or `optimised`, or leave it unset");
}

std::string TieredKernel::run(const Range& range, std::span<const Argument> arguments,
                              std::span<const checks::Buffer> buffers) const {
  const debug::LaunchScope scope(signature_, range);
  const Slots slots(signature_, arguments);
  if (!checks_.in_kernels())
    return run_boxes(range, slots, nullptr);

  report::kernel_checked(signature_.name);
  const Box box = Box::all_of(range).front();
  const Variant& variant = variant_for(box.shape);
  if (!variant.optimised)
    quick_code(); // Either brings the map.
  checks::Launch checked(checks_, map_, known_sites_, signature_, range, arguments, buffers);
  const double group_seconds =
      variant.group_seconds != 0
          ? variant.group_seconds.load()
          : guessed_item_seconds * static_cast<double>(box.shape.work_items());
  if (core_count() > 1 && box.group_count() > 1 && !report::is_debugging())
    checked.share_if_it_pays(group_seconds * static_cast<double>(box.group_count()));
  std::string printed = run_boxes(range, slots, &checked);
  if (checked.must_start_again()) {
    checked.start_again();
    printed = run_boxes(range, slots, &checked);
  }
  checked.finish();
  return printed;
}

std::string TieredKernel::run_boxes(const Range& range, const Slots& slots,
                                    checks::Launch* checked) const {
  std::string printed;
  for (const Box& box : Box::all_of(range))
    printed += Launch(*this, range, box, slots, checked).run();
  return printed;
}

Recipe TieredKernel::recipe(const std::optional<Shape>& shape) const {
  return {bitcode_, signature_.name, shape, checks_};
}

std::unique_ptr<const Code> TieredKernel::load(const Object& object) const {
  if (checks_.in_kernels())
    std::call_once(has_map_, [&] { map_ = checks::Map::decode(object.map); });
  return std::make_unique<Code>(object, variables_());
}

TieredKernel::Variant& TieredKernel::variant_for(const Shape& shape) const {
  const std::scoped_lock lock(mutex_);
  const auto [at, is_new] = variants_.try_emplace(shape);
  Variant& variant = at->second;
  if (is_new && tier_ != Tier::quick)
    if (const auto object = find_object(recipe(shape)))
      install(*object, variant);
  if (!variant.optimised &&
      (tier_ == Tier::optimised ||
       (quick_ && variant.quick_seconds > seconds_to_optimise(quick_->traits(), checks_))))
    optimise(shape, variant);
  return variant;
}

const Code& TieredKernel::quick_code() const {
  const std::scoped_lock lock(mutex_);
  if (!quick_) {
    const auto object = find_object(recipe({}));
    quick_ = load(object ? *object : make_and_store_object(recipe({})));
  }
  return *quick_;
}

void TieredKernel::optimise(const Shape& shape, Variant& variant) const {
  if (variant.is_claimed.exchange(true))
    return;
  try {
    install(make_and_store_object(recipe(shape)), variant);
  } catch (const Error&) {
    if (tier_ == Tier::automatic)
      return; // The quick code gives the same results.
    variant.is_claimed = false;
    throw;
  }
}

void TieredKernel::install(const Object& object, Variant& variant) const {
  variant.owned = load(object);
  variant.optimised = variant.owned.get();
}

} // namespace clforge::device::jit
