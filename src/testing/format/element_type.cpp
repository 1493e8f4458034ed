#include "testing/format/element_type.hpp"

#include <CL/cl_half.h>

namespace clforge::runner {

std::size_t ElementType::scalar_size() const {
  return with_scalar(scalar, [](auto value) { return sizeof value; });
}

const std::vector<std::string>& ElementType::scalar_names() {
  static const std::vector<std::string> names = {"char", "uchar", "short", "ushort",
                                                 "int",  "uint",  "long",  "ulong",
                                                 "half", "float", "double"};
  return names;
}

std::string ElementType::name() const {
  return scalar_names().at(static_cast<std::size_t>(scalar)) +
         (lanes > 1 ? std::to_string(lanes) : "");
}

std::string ElementType::numpy_code() const {
  return (is_real() ? "f" : is_signed() ? "i" : "u") + std::to_string(scalar_size());
}

std::optional<ElementType> ElementType::parse(std::string_view name) {
  for (std::size_t i = 0; i < scalar_names().size(); ++i)
    if (name.starts_with(scalar_names()[i]))
      for (const unsigned lanes : {1, 2, 3, 4, 8, 16})
        if (const ElementType type = {static_cast<Scalar>(i), lanes}; type.name() == name)
          return type;
  return std::nullopt;
}

Half::Half(double value) : bits(cl_half_from_double(value, CL_HALF_RTE)) {}

Half::operator double() const {
  return cl_half_to_float(bits);
}

} // namespace clforge::runner
