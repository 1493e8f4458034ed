#include "sanitize/captured_test.hpp"

#include "base/text.hpp"
#include "device/builtins/abi.h"
#include "testing/format/element_type.hpp"
#include "testing/format/image.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstring>
#include <fstream>

namespace clforge::sanitize {
namespace {

using device::CapturedArgument;
using runner::ElementType;
using runner::Scalar;
using Kind = protocol::Argument::Kind;

// Without marks, a replay's findings point into the copy, which is what the user will edit.
std::string without_line_marks(std::string_view source) {
  std::string text;
  for (const std::string_view line : split(source, '\n'))
    if (!line.starts_with("#line "))
      text.append(line).append("\n");
  return text;
}

// The parameter's own, or else bytes.
ElementType type_of(const CapturedArgument& argument) {
  const auto type = ElementType::parse(replace_all(argument.type, "*", ""));
  return type && argument.size % type->size() == 0 ? *type : ElementType{Scalar::u8};
}

template <class Take>
void for_each_scalar(const fs::path& file, Scalar scalar, const Take& take) {
  std::ifstream in(file, std::ios::binary);
  runner::with_scalar(scalar, [&](auto zero) {
    std::vector<decltype(zero)> block(4096);
    while (in.read(reinterpret_cast<char*>(block.data()), block.size() * sizeof zero).gcount() > 0)
      for (std::size_t i = 0; i < in.gcount() / sizeof zero; ++i)
        take(block[i]);
  });
}

// Devices differ in rounding and in the accuracy of their functions, and sums cancel.
std::string tolerance_for(const fs::path& file, ElementType type) {
  if (!type.is_real())
    return "";
  double largest = 0;
  for_each_scalar(file, type.scalar, [&](auto value) {
    if (const auto real = static_cast<double>(value); std::isfinite(real))
      largest = std::max(largest, std::abs(real));
  });
  const double share = type.scalar == Scalar::f16   ? 1e-2
                       : type.scalar == Scalar::f32 ? 1e-5
                                                    : 1e-12;
  return fmt::format(" tolerance {:.2g}", largest * share);
}

std::string value_text(const fs::path& file, ElementType type) {
  std::vector<std::string> lanes;
  for_each_scalar(file, type.scalar, [&](auto value) {
    if constexpr (std::is_integral_v<decltype(value)>)
      lanes.push_back(std::to_string(value));
    else
      lanes.push_back(
          fmt::format("{:.{}g}", static_cast<double>(value), sizeof value > 4 ? 17 : 9));
  });
  lanes.resize(type.lanes);
  return type.name() + " " + join(lanes, " ");
}

protocol::SamplerState sampler_of(unsigned bits) {
  constexpr unsigned addressing_bits = 0x0E;
  return {(bits & CLFORGE_SAMPLER_NORMALIZED) != 0,
          CL_ADDRESS_NONE + (bits & addressing_bits) / CLFORGE_SAMPLER_ADDRESS_CLAMP_TO_EDGE,
          static_cast<unsigned>(bits & CLFORGE_SAMPLER_FILTER_LINEAR ? CL_FILTER_LINEAR
                                                                     : CL_FILTER_NEAREST)};
}

class Writer {
public:
  Writer(const device::CapturedLaunch& launch, const fs::path& raw, const fs::path& folder)
      : launch_(launch), raw_(raw), folder_(folder) {}

  std::string argument_lines(std::size_t index) const {
    const CapturedArgument& argument = launch_.arguments[index];
    const ElementType type = type_of(argument);
    const auto line = [&](const char* key, const std::string& text) {
      return fmt::format("{} {} {}  # {}\n", key, index, text, argument.name);
    };
    const std::string array = fmt::format("{}[{}]", type.name(), argument.size / type.size());
    if (argument.kind == Kind::sampler)
      return line("arg_in: ", "sampler " + runner::sampler_text(sampler_of(argument.sampler_bits)));
    if (argument.kind == Kind::null)
      return line("arg_in: ", "buffer " + type.name() + "[1] NULL");
    if (argument.kind == Kind::local)
      return line("arg_in: ", "local " + array);
    if (argument.kind == Kind::value)
      return line("arg_in: ", type.size() == argument.size
                                  ? value_text(raw_ / device::content_file(index, false), type)
                                  : "struct " + array + " file " + take_file(index, false));

    const auto content = [&](bool is_after) {
      const std::string file = take_file(index, is_after);
      if (argument.kind == Kind::image)
        return image_text(argument, file, is_after);
      return "buffer " + array + " file " + file +
             (is_after ? tolerance_for(folder_ / file, type) : "");
    };
    std::string input = line("arg_in: ", content(false));
    if (!is_file(raw_ / device::content_file(index, true)))
      return input;
    if (const CapturedArgument* other = overlapping(argument))
      return input + fmt::format("# `{}` shared memory with `{}`, and here has its own; so nothing "
                                 "is expected of it.\n",
                                 argument.name, other->name);
    return input + line("arg_out:", content(true));
  }

private:
  std::string take_file(std::size_t index, bool is_after) const {
    const std::string name =
        fmt::format("{}-{}.{}.bin", index, launch_.arguments[index].name, is_after ? "out" : "in");
    fs::rename(raw_ / device::content_file(index, is_after), folder_ / name);
    return name;
  }

  std::string image_text(const CapturedArgument& argument, const std::string& file,
                         bool is_after) const {
    if (argument.type != "image2d_t" && argument.type != "image3d_t")
      throw Error(fmt::format("`{}` is an `{}`, and a kernel test has only 2D and 3D images",
                              argument.name, argument.type));
    const auto [width, height, depth] = argument.image_size;
    const protocol::ImageShape shape = {argument.image_format[0], argument.image_format[1], width,
                                        height, argument.type == "image3d_t" ? depth : 0};
    const ElementType pixel = runner::pixel_type(shape);
    const std::string tolerance = runner::is_normalized(shape) ? " tolerance 1"
                                  : is_after ? tolerance_for(folder_ / file, pixel)
                                             : "";
    return fmt::format("image {} file {} {}{}", pixel.name(), file, runner::image_shape_text(shape),
                       is_after ? tolerance : "");
  }

  const CapturedArgument* overlapping(const CapturedArgument& one) const {
    for (const CapturedArgument& other : launch_.arguments)
      if (&other != &one && other.address != 0 && other.address < one.address + one.size &&
          one.address < other.address + other.size)
        return &other;
    return nullptr;
  }

  const device::CapturedLaunch& launch_;
  const fs::path& raw_;
  const fs::path& folder_;
};

} // namespace

fs::path write_captured_test(const device::CapturedLaunch& launch, const std::string& kernel,
                             const fs::path& raw, const fs::path& folder) {
  std::string text =
      fmt::format("# Captured by `clforge sanitize`. The expected values are what the built-in "
                  "device computed.\n[config]\nprogram_source_file: {}.cl\n",
                  kernel);
  // A definition with a `#` would be cut short as a comment, so all stand in the source.
  std::string source;
  std::vector<std::string> options;
  for (const std::string& option : words(launch.options))
    if (const std::size_t equals = option.find('='); option.starts_with("-D"))
      source += fmt::format("#define {} {}\n", option.substr(2, equals - 2),
                            equals == option.npos ? "1" : option.substr(equals + 1));
    else
      options.push_back(option);
  write_file(folder / (kernel + ".cl"), source + without_line_marks(launch.source));
  if (!options.empty())
    text += "build_options: " + join(options, " ") + "\n";
  if (!contains(launch.options, "-cl-std"))
    text += "clc_version_max: 1.2\n";

  text +=
      fmt::format("\n[test]\nkernel_name: {}\ndimensions: {}\nglobal_size: {}\nlocal_size: {}\n",
                  kernel, launch.global_size.size(), fmt::join(launch.global_size, " "),
                  fmt::join(launch.local_size, " "));
  if (launch.global_offset != std::vector<std::size_t>(launch.global_size.size()))
    text += fmt::format("global_offset: {}\n", fmt::join(launch.global_offset, " "));
  const Writer writer(launch, raw, folder);
  for (std::size_t i = 0; i < launch.arguments.size(); ++i)
    text += writer.argument_lines(i);
  const fs::path test = folder / (kernel + ".program_test");
  write_file(test, text);
  return test;
}

} // namespace clforge::sanitize
