#include "device/builtins/print.hpp"

#include <CL/cl_half.h>

#include <charconv>
#include <clocale>
#include <cstdio>
#include <cstring>
#include <optional>

namespace clforge::device::builtins {
namespace {

using Kind = PrintArgument::Kind;

// Of a width or a precision. It is enough for every digit of any double.
constexpr unsigned max_digits = 4096;

// %[flags][width][.precision][vLANES][length]letter
struct Conversion {
  std::string start;   // Up to the precision, which C's printf reads the same way.
  unsigned lanes = 1;  // Of a vector.
  unsigned length = 0; // In bytes; 0 if it is not given.
  char letter = '\0';
};

bool is_one_of(char c, std::string_view letters) {
  return letters.find(c) != std::string_view::npos;
}

bool consume(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  text.remove_prefix(found ? prefix.size() : 0);
  return found;
}

// 0 if there is none, and more than `max_digits` if it overflows.
unsigned consume_number(std::string_view& text) {
  unsigned value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  text.remove_prefix(end - text.data());
  return error == std::errc::result_out_of_range ? max_digits + 1 : value;
}

// Takes one conversion from the start of `text`, whose first character is the percent sign.
std::optional<Conversion> consume_conversion(std::string_view& text) {
  const std::string_view whole = text;
  text.remove_prefix(std::min(text.find_first_not_of("-+ #0", 1), text.size()));
  const unsigned width = consume_number(text);
  const unsigned precision = consume(text, ".") ? consume_number(text) : 0;
  Conversion result{std::string(whole.substr(0, whole.size() - text.size()))};
  if (consume(text, "v"))
    result.lanes = consume_number(text);
  // OpenCL C reserves `ll` and `z`. Other drivers take them, so kernels have them.
  for (const auto& [name, size] :
       {std::pair{"hh", 1U}, {"hl", 4U}, {"h", 2U}, {"ll", 8U}, {"l", 8U}, {"z", 8U}})
    if (result.length == 0 && consume(text, name))
      result.length = size;
  if (text.empty())
    return std::nullopt;
  result.letter = text.front();
  text.remove_prefix(1);
  return width <= max_digits && precision <= max_digits ? std::optional(result) : std::nullopt;
}

template <typename T>
T load(const std::byte* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

double load_real(const std::byte* bytes, unsigned size) {
  return size == 8 ? load<double>(bytes)
                   : (size == 4 ? load<float>(bytes) : cl_half_to_float(load<cl_half>(bytes)));
}

long long load_integer(const std::byte* bytes, unsigned size, bool is_signed) {
  std::uint64_t value = 0;
  std::memcpy(&value, bytes, size);
  const unsigned unused = 64 - 8 * size;
  return is_signed ? static_cast<long long>(value << unused) >> unused
                   : static_cast<long long>(value);
}

// In the C locale, whichever the application has chosen.
template <typename T>
void append(std::string& out, const std::string& format, T value) {
  static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
  const auto write = [&](char* place, std::size_t room) {
    const locale_t previous = uselocale(plain);
    const int size = std::snprintf(place, room, format.c_str(), value);
    uselocale(previous);
    return static_cast<std::size_t>(std::max(size, 0));
  };
  const std::size_t start = out.size();
  const std::size_t size = write(nullptr, 0);
  out.resize(start + size);
  write(out.data() + start, size + 1);
}

bool fits(const Conversion& conversion, const PrintArgument& argument) {
  if (conversion.lanes != argument.lanes)
    return false;
  switch (argument.kind) {
  case Kind::integer:
    return is_one_of(conversion.letter, "diouxXc");
  case Kind::real:
    return is_one_of(conversion.letter, "fFeEgGaA");
  case Kind::pointer:
    return is_one_of(conversion.letter, "sp");
  default:
    return false;
  }
}

void print_lane(std::string& out, const Conversion& conversion, const PrintArgument& argument,
                const std::byte* value) {
  const char letter = conversion.letter;
  if (argument.kind == Kind::real) {
    append(out, conversion.start + letter, load_real(value, argument.lane_size));
  } else if (argument.kind == Kind::pointer) {
    const char* const pointer = load<const char*>(value);
    append(out, conversion.start + letter, letter == 's' && !pointer ? "(null)" : pointer);
  } else if (letter == 'c') {
    append(out, conversion.start + letter, int{load<unsigned char>(value)});
  } else {
    const unsigned asked = conversion.length != 0 ? conversion.length : argument.lanes > 1 ? 8 : 4;
    append(out, conversion.start + "ll" + letter,
           load_integer(value, std::min<unsigned>(asked, argument.lane_size),
                        is_one_of(letter, "di")));
  }
}

} // namespace

bool print(std::string& out, std::string_view format, std::span<const PrintArgument> arguments,
           const std::byte* values) {
  bool is_sound = true;
  for (std::size_t percent = 0; (percent = format.find('%')) != std::string_view::npos;) {
    out += format.substr(0, percent);
    format.remove_prefix(percent);
    if (consume(format, "%%")) {
      out += '%';
      continue;
    }
    const std::string_view written = format;
    const auto conversion = consume_conversion(format);
    if (conversion && !arguments.empty() && fits(*conversion, arguments.front())) {
      for (std::size_t lane = 0; lane < conversion->lanes; ++lane) {
        out += lane == 0 ? "" : ",";
        print_lane(out, *conversion, arguments.front(), values + lane * arguments[0].lane_size);
      }
    } else {
      out += written.substr(0, written.size() - format.size());
      is_sound = false;
    }
    if (!arguments.empty()) {
      values += arguments.front().size();
      arguments = arguments.subspan(1);
    }
  }
  out += format;
  return is_sound;
}

} // namespace clforge::device::builtins
