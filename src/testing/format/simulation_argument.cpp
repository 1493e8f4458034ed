#include "testing/format/simulation_argument.hpp"

#include "base/text.hpp"
#include "support/suggestion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace clforge::runner {
namespace {

using protocol::AddressSpace;
using Kind = protocol::Argument::Kind;
using Access = protocol::Argument::Access;

const std::vector<std::string> type_names = {"char", "uchar", "short", "ushort", "int",
                                             "uint", "long",  "ulong", "float",  "double"};

class ArgumentReader {
public:
  ArgumentReader(SimulationText& text, std::size_t index, const protocol::Parameter& parameter)
      : text_(text), parameter_(parameter), index_(index),
        title_(fmt::format("argument {} (`{}`)", index, parameter.name)) {}

  LaunchArgument take() {
    for (const std::string& word : text_.take_header(title_))
      add_descriptor(word);
    check_descriptors();
    LaunchArgument argument = {std::to_string(index_), text_.place()};
    // No buffer can be empty, and a null pointer has as little to access.
    const bool is_null = has("null") || (is_buffer() && descriptors_.at("size") == "0");
    argument.kind = is_null                                   ? Kind::local_or_null
                    : parameter_.space == AddressSpace::local ? Kind::local
                    : is_buffer()                             ? Kind::buffer
                                                              : Kind::value;
    argument.access = has("ro")   ? Access::read_only
                      : has("wo") ? Access::write_only
                                  : Access::read_write;
    argument.is_unset = has("noinit");
    if (has("dump") && !is_null)
      argument.dump =
          has("hex") ? LaunchArgument::Dump::hexadecimal : LaunchArgument::Dump::decimal;
    if (!is_null)
      argument.values = take_values(argument.kind == Kind::local || argument.is_unset);
    return argument;
  }

private:
  bool has(const char* name) const { return descriptors_.contains(name); }
  bool is_buffer() const {
    return parameter_.space == AddressSpace::global || parameter_.space == AddressSpace::constant;
  }
  Error error(std::string_view message) const {
    return text_.place().error(fmt::format("{}: {}", title_, message));
  }

  void add_descriptor(const std::string& word) {
    const std::size_t equals = word.find('=');
    const std::string name = lower(word.substr(0, equals));
    std::vector<std::string> known = {"size", "fill",   "range", "dump", "hex",
                                      "null", "noinit", "ro",    "wo"};
    const auto position = std::find(known.begin(), known.end(), name) - known.begin();
    if (std::count(type_names.begin(), type_names.end(), name) > 0) {
      if (!descriptors_.emplace("type", name).second)
        throw error("the header has two types");
    } else if (position == std::ssize(known)) {
      known.insert(known.end(), type_names.begin(), type_names.end());
      throw error(in_quotes(word) + " has no meaning in a header").hint(suggestion(name, known));
    } else if (position < 3 && (equals == word.npos || equals + 1 == word.size())) {
      throw error(in_quotes(name) + " needs `=` and a value, with no space between");
    } else {
      descriptors_[name] = word.substr(equals + 1);
    }
  }

  void check_descriptors() const {
    for (const char* name : {"noinit", "null", "dump"})
      if (has(name) && !is_buffer())
        throw error(in_quotes(name) + " is only for `global` and `constant` buffers");
    for (const char* name : {"ro", "wo"})
      if (has(name) && parameter_.space != AddressSpace::global)
        throw error(in_quotes(name) + " is only for `global` buffers");
    for (const auto& [one, other] :
         std::initializer_list<std::pair<const char*, const char*>>{{"ro", "wo"},
                                                                    {"fill", "range"},
                                                                    {"fill", "noinit"},
                                                                    {"range", "noinit"},
                                                                    {"null", "size"},
                                                                    {"null", "fill"},
                                                                    {"null", "range"},
                                                                    {"null", "noinit"},
                                                                    {"null", "dump"}})
      if (has(one) && has(other))
        throw error(fmt::format("`{}` does not go with `{}`", one, other));
    if (!has("null") && !has("size"))
      throw error("the header needs `size=BYTES`");
  }

  // The parameter's own, unless the header names one.
  ElementType scalar_type(bool has_no_values) const {
    const std::string& name = has("type") ? descriptors_.at("type") : parameter_.type;
    for (const std::string& scalar : type_names)
      if (name.starts_with(scalar))
        return *ElementType::parse(scalar);
    if (name.starts_with("void") || (has_no_values && !has("dump")))
      return {Scalar::u8};
    throw error(fmt::format("the values of a `{}` need a type", name))
        .hint("add one to the header, such as `uchar` or `float`");
  }

  template <class T>
  T value_of(const std::string& word) const {
    if (const auto value = read_as<T>(word, has("hex")))
      return *value;
    throw error(fmt::format("`{}` is no value of `{}`", word, scalar_type(false).name()))
        .hint(word.starts_with('<')    ? "give as many values as `size` has room for"
              : word.starts_with("0x") ? "add `hex` to the header"
                                       : "");
  }

  // Each value is the one before plus `step`, rounded. Pieces are asked for in order.
  template <class T>
  static Values::Generator series(T start, T step) {
    return [start, step, index = std::uint64_t{0},
            value = start](std::uint64_t first, std::size_t count, char* out) mutable {
      if (first < index)
        std::tie(index, value) = std::pair(0, start);
      for (; index < first + count; ++index) {
        if (index >= first)
          std::memcpy(out + (index - first) * sizeof value, &value, sizeof value);
        if constexpr (std::is_integral_v<T>)
          value = static_cast<T>(static_cast<std::uint64_t>(value) + step);
        else if (step != 0) // Adding 0 would lose the sign of -0.
          value += step;
      }
    };
  }

  template <class T>
  Values::Generator range(std::uint64_t length) const {
    const std::vector<std::string_view> parts = split(descriptors_.at("range"), ':');
    if (parts.size() != 3)
      throw error("write a range as `range=START:STEP:END`");
    const T start = value_of<T>(std::string(parts[0]));
    const T step = value_of<T>(std::string(parts[1]));
    using Wide = std::conditional_t<std::is_integral_v<T>, long double, T>;
    const Wide span = static_cast<Wide>(value_of<T>(std::string(parts[2]))) - start + step;
    const double count = static_cast<double>(span) / static_cast<double>(step);
    if (count != static_cast<double>(length))
      throw error(
          fmt::format("the range has {} values, and `size` has room for {}", count, length));
    return series(start, step);
  }

  template <class T>
  Values::Generator list(std::uint64_t length) {
    const auto values = std::make_shared<std::vector<T>>();
    const std::string what = fmt::format("one of the {} of {}", counted(length, "value"), title_);
    while (values->size() < length)
      values->push_back(value_of<T>(text_.take(what)));
    return [values](std::uint64_t first, std::size_t count, char* out) {
      std::memcpy(out, values->data() + first, count * sizeof(T));
    };
  }

  // Clang 14 leaves the templates that this uses undefined unless they come before it.
  Values take_values(bool has_no_values) {
    const ElementType type = scalar_type(has_no_values);
    const auto size = read_as<std::uint64_t>(descriptors_.at("size"), false);
    if (!size || *size == 0 || *size > max_length)
      throw error(fmt::format("`size` must be a number of bytes from 1 to {}", max_length));
    if (*size % type.size() != 0)
      throw error(
          fmt::format("{} is no whole number of `{}` values", counted(*size, "byte"), type.name()));
    const std::uint64_t length = *size / type.size();
    return {type, length, with_scalar(type.scalar, [&](auto zero) -> Values::Generator {
              using T = decltype(zero);
              if constexpr (std::is_arithmetic_v<T>) {
                if (has_no_values || has("fill"))
                  return series(has_no_values ? zero : value_of<T>(descriptors_.at("fill")), zero);
                return has("range") ? range<T>(length) : list<T>(length);
              }
              return {};
            })};
  }

  SimulationText& text_;
  const protocol::Parameter& parameter_;
  std::size_t index_;
  std::string title_;
  std::map<std::string, std::string> descriptors_;
};

} // namespace

bool SimulationText::at_end() {
  while ((line_ = trim(line_)).empty() && !rest_.empty()) {
    line_ = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(line_.size() + 1, rest_.size()));
    line_ = line_.substr(0, line_.find('#'));
    ++place_.line;
  }
  return line_.empty();
}

void SimulationText::expect_more(std::string_view what) {
  if (at_end())
    throw Place{place_.file, std::max(place_.line, 1U)}.error(
        fmt::format("the file ends where {} is due", what));
}

std::string SimulationText::take(std::string_view what) {
  expect_more(what);
  std::string word(line_.begin(), std::find_if(line_.begin(), line_.end(), is_space));
  line_.remove_prefix(word.size());
  return word;
}

std::vector<std::string> SimulationText::take_header(std::string_view what) {
  expect_more(what);
  if (!line_.starts_with('<'))
    throw place_.error(
        fmt::format("`{}` stands where the `<header>` of {} is due", take(""), what));
  const std::size_t end = line_.find('>');
  if (end == line_.npos)
    throw place_.error(fmt::format("the header of {} has no `>`", what));
  std::vector<std::string> header = words(line_.substr(1, end - 1));
  line_.remove_prefix(end + 1);
  return header;
}

LaunchArgument take_simulation_argument(SimulationText& text, std::size_t index,
                                        const protocol::Parameter& parameter) {
  return ArgumentReader(text, index, parameter).take();
}

} // namespace clforge::runner
