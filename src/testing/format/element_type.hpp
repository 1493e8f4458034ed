#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clforge::runner {

enum class Scalar { i8, u8, i16, u16, i32, u32, i64, u64, f16, f32, f64 };

// A scalar or vector type of OpenCL C.
struct ElementType {
  Scalar scalar = Scalar::i32;
  unsigned lanes = 1;

  std::size_t scalar_size() const;
  // A vector of three takes the room of four.
  unsigned stored_lanes() const { return lanes == 3 ? 4 : lanes; }
  std::size_t size() const { return scalar_size() * stored_lanes(); }
  bool is_real() const { return scalar >= Scalar::f16; }
  bool is_signed() const { return is_real() || static_cast<int>(scalar) % 2 == 0; }

  std::string name() const;
  // The scalar in NumPy's notation, without byte order: "f4".
  std::string numpy_code() const;

  static std::optional<ElementType> parse(std::string_view name);
  static const std::vector<std::string>& scalar_names();

  bool operator==(const ElementType&) const = default;
};

// The bits of a `half`.
struct Half {
  Half() = default;
  explicit Half(double value); // Rounds to nearest.
  explicit operator double() const;

  std::uint16_t bits = 0;
};

// Calls `action` with a value of the C++ type for `scalar`.
template <class Action>
auto with_scalar(Scalar scalar, const Action& action) {
  switch (scalar) {
  case Scalar::i8:
    return action(std::int8_t{});
  case Scalar::u8:
    return action(std::uint8_t{});
  case Scalar::i16:
    return action(std::int16_t{});
  case Scalar::u16:
    return action(std::uint16_t{});
  case Scalar::i32:
    return action(std::int32_t{});
  case Scalar::u32:
    return action(std::uint32_t{});
  case Scalar::i64:
    return action(std::int64_t{});
  case Scalar::u64:
    return action(std::uint64_t{});
  case Scalar::f16:
    return action(Half{});
  case Scalar::f32:
    return action(float{});
  case Scalar::f64:
    break;
  }
  return action(double{});
}

} // namespace clforge::runner
