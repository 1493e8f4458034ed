#include "testing/kernel/comparison.hpp"

#include "base/text.hpp"
#include "support/terminal.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstring>
#include <limits>

namespace clforge::runner {
namespace {

constexpr std::size_t rows_shown = 5;

template <class T>
constexpr int digits = std::numeric_limits<T>::digits;
template <>
constexpr int digits<Half> = 11;
template <class T>
constexpr int least_exponent = std::numeric_limits<T>::min_exponent - 1;
template <>
constexpr int least_exponent<Half> = -14;

template <class T>
T load(std::string_view bytes, std::size_t index) {
  T value;
  std::memcpy(static_cast<void*>(&value), bytes.data() + index * sizeof value, sizeof value);
  return value;
}

template <class T>
double ulp_at(double value) {
  return std::ldexp(1.0, std::max(std::ilogb(value), least_exponent<T>) - (digits<T> - 1));
}

template <class T>
std::uint64_t steps_between(T a, T b) {
  return static_cast<std::uint64_t>(std::max(a, b)) - static_cast<std::uint64_t>(std::min(a, b));
}

template <class T>
bool accepts(T actual, T expected, const Tolerance& tolerance) {
  if constexpr (std::is_integral_v<T>) {
    return steps_between(actual, expected) <= tolerance.steps;
  } else {
    using Unit = Tolerance::Unit;
    const auto got = static_cast<double>(actual);
    const auto wanted = static_cast<double>(expected);
    if (got == wanted ||
        (tolerance.unit == Unit::ulp && tolerance.amount >= static_cast<double>(1ULL << digits<T>)))
      return true;
    if (!std::isfinite(got) || !std::isfinite(wanted))
      return std::isnan(got) && std::isnan(wanted);
    if (tolerance.amount == 0)
      return false;
    const double distance = std::abs(got - wanted);
    if (tolerance.unit == Unit::ulp)
      return distance <= tolerance.amount * ulp_at<T>(wanted);
    // The expected value was rounded from what the test says, by up to half an ulp.
    const double allowed =
        tolerance.amount * (tolerance.unit == Unit::relative ? std::abs(wanted) : 1);
    return distance <= allowed || distance <= allowed + ulp_at<T>(wanted) / 2;
  }
}

// Two patterns that are far apart in every type, so that no sane tolerance takes both.
template <class T>
T unwritten_value(T expected, const Tolerance& tolerance) {
  const auto usual = load<T>("\xCB\xCB\xCB\xCB\xCB\xCB\xCB\xCB", 0);
  return accepts(usual, expected, tolerance) ? load<T>("ZZZZZZZZ", 0) : usual;
}

template <class T>
std::string value_text(T value) {
  if constexpr (std::is_same_v<T, Half>)
    return fmt::format("{:.5g}", static_cast<double>(value));
  else
    return fmt::format("{}", +value);
}

template <class T>
std::string distance_text(T actual, T expected) {
  if constexpr (std::is_integral_v<T>) {
    return std::to_string(steps_between(actual, expected));
  } else {
    const auto got = static_cast<double>(actual);
    const auto wanted = static_cast<double>(expected);
    if (!std::isfinite(got) || !std::isfinite(wanted))
      return std::isnan(got) || std::isnan(wanted) ? "one is NaN" : "infinite";
    const double distance = std::abs(got - wanted);
    return fmt::format("{:.3g} ({:.7g} ulp)", distance, distance / ulp_at<T>(wanted));
  }
}

} // namespace

void Comparison::fill(std::uint64_t offset, std::size_t size, std::string& out) const {
  expected_.values.read(offset, size, out);
  with_scalar(expected_.values.type().scalar, [&](auto zero) {
    using T = decltype(zero);
    for (std::size_t i = 0; i < size / sizeof(T); ++i) {
      const T value = unwritten_value(load<T>(out, i), expected_.tolerance);
      std::memcpy(out.data() + i * sizeof value, &value, sizeof value);
    }
  });
}

void Comparison::compare(std::uint64_t offset, std::string_view actual) {
  expected_.values.read(offset, actual.size(), piece_);
  if (actual != piece_)
    with_scalar(expected_.values.type().scalar,
                [&](auto zero) { compare_as<decltype(zero)>(offset, actual); });
}

template <class T>
void Comparison::compare_as(std::uint64_t offset, std::string_view actual) {
  const bool has_padding = expected_.values.type().lanes == 3;
  for (std::size_t i = 0; i < actual.size() / sizeof(T); ++i) {
    const T got = load<T>(actual, i);
    const T wanted = load<T>(piece_, i);
    if (accepts(got, wanted, expected_.tolerance) || (has_padding && i % 4 == 3))
      continue;
    const bool is_unwritten =
        is_prefilled_ && static_cast<double>(got) ==
                             static_cast<double>(unwritten_value(wanted, expected_.tolerance));
    ++differing_;
    unwritten_ += is_unwritten ? 1 : 0;
    if (rows_.size() < rows_shown)
      rows_.push_back({position_text(offset / sizeof(T) + i), value_text(wanted), value_text(got),
                       is_unwritten ? "never written" : distance_text(got, wanted)});
  }
}

std::string Comparison::position_text(std::uint64_t stored_index) const {
  const ElementType type = expected_.values.type();
  const std::uint64_t element = stored_index / type.stored_lanes();
  const std::string lane =
      type.lanes == 1 ? "" : fmt::format(".s{:x}", stored_index % type.stored_lanes());
  const protocol::ImageShape& image = expected_.image;
  if (image.width == 0)
    return fmt::format("[{}]{}", element, lane);
  const std::uint64_t row = element / image.width;
  return fmt::format("({},{}{}){}", element % image.width, row % image.height,
                     image.depth == 0 ? "" : fmt::format(",{}", row / image.height), lane);
}

std::string Comparison::report() const {
  const Tolerance& tolerance = expected_.tolerance;
  const std::uint64_t total = expected_.values.length() * expected_.values.type().lanes;
  std::string text = fmt::format("{} of {} {}", differing_, counted(total, "value"),
                                 differing_ == 1 ? "differs" : "differ");
  if (tolerance.amount > 0)
    text += fmt::format(" by more than {}{}", tolerance.amount,
                        tolerance.unit == Tolerance::Unit::ulp        ? " ulp"
                        : tolerance.unit == Tolerance::Unit::relative ? " of the expected value"
                                                                      : "");
  if (unwritten_ > 0)
    text += fmt::format("; {} {} never written", unwritten_, unwritten_ == 1 ? "was" : "were");
  std::vector<std::vector<std::string>> table = {{"index", "expected", "actual", "distance"}};
  table.insert(table.end(), rows_.begin(), rows_.end());
  return text + "\n" + indented(table_text(table, false), "  ");
}

} // namespace clforge::runner
