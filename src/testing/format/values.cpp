#include "testing/format/values.hpp"

#include "base/text.hpp"
#include "support/terminal.hpp"
#include "testing/format/npy.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstring>
#include <fstream>
#include <limits>

namespace clforge::runner {
namespace {

// An integer wraps around to its type as in C. piglit's own files rely on that.
template <class T>
T take_scalar(Words& words, ElementType type) {
  const std::string word = words.take("a value");
  if constexpr (std::is_integral_v<T>) {
    const bool negative = word.starts_with('-');
    const auto magnitude = parse_unsigned(std::string_view(word).substr(negative ? 1 : 0));
    if (magnitude)
      return static_cast<T>(negative ? 0 - *magnitude : *magnitude);
  } else if (const auto real = parse_real(word)) {
    return static_cast<T>(*real);
  }
  Error error =
      words.error(fmt::format("`{}` is no value of `{}`", word, ElementType{type.scalar}.name()));
  if (contains(word, ","))
    throw std::move(error).hint("separate values with spaces, and write fractions with a point");
  throw error;
}

bool ends_values(const Words& words) {
  const std::string word = lower(words.peek());
  return words.at_end() || word == "tolerance" || word == "seed" || word.starts_with("image_");
}

// Makes a generator of a function from a scalar's number to its value.
template <class Function>
Values::Generator generator_of(Function value_at) {
  return [value_at](std::uint64_t first, std::size_t count, char* out) {
    for (std::size_t i = 0; i < count; ++i) {
      const auto value = value_at(first + i);
      std::memcpy(out + i * sizeof value, &value, sizeof value);
    }
  };
}

// Output `index` of SplitMix64, which can be had without those before it.
std::uint64_t random_bits(std::uint64_t seed, std::uint64_t index) {
  std::uint64_t z = seed + (index + 1) * 0x9E3779B97F4A7C15;
  z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
  z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
  return z ^ (z >> 31);
}

} // namespace

void Values::read(std::uint64_t offset, std::size_t size, std::string& out) const {
  out.resize(size);
  const std::size_t scalar = type_.scalar_size();
  if (type_.lanes != 3 || is_padded_)
    return generator_(offset / scalar, size / scalar, out.data());
  const std::size_t elements = size / type_.size();
  generator_(offset / type_.size() * 3, elements * 3, out.data());
  for (std::size_t i = elements; i-- > 0;) {
    std::memmove(&out[i * 4 * scalar], &out[i * 3 * scalar], 3 * scalar);
    std::memset(&out[(i * 4 + 3) * scalar], 0, scalar);
  }
}

WrittenValues::WrittenValues(Words& words, ElementType type, const fs::path& test_file,
                             std::optional<std::uint64_t> default_seed)
    : place_(words.entry().place), type_(type) {
  if (words.take_keyword("range")) {
    take_range(words);
  } else if (words.take_keyword("random")) {
    take_random(words, default_seed);
  } else if (words.take_keyword("file")) {
    take_file(words, test_file);
  } else {
    const bool repeats = words.take_keyword("repeat");
    take_list(words);
    if (repeats)
      scalar_count_.reset();
  }
}

void WrittenValues::take_list(Words& words) {
  std::string pattern;
  with_scalar(type_.scalar, [&](auto zero) {
    do {
      const auto value = take_scalar<decltype(zero)>(words, type_);
      pattern.append(reinterpret_cast<const char*>(&value), sizeof value);
    } while (!ends_values(words));
  });
  const std::size_t scalar = type_.scalar_size();
  scalar_count_ = pattern.size() / scalar;
  generator_ = [pattern = std::move(pattern), scalar](std::uint64_t first, std::size_t count,
                                                      char* out) {
    // One turn of the pattern, and then what is written so far, doubling.
    const std::size_t size = count * scalar;
    const std::size_t start = first * scalar % pattern.size();
    std::size_t done = pattern.copy(out, size, start);
    done += pattern.copy(out + done, std::min(start, size - done));
    for (; done < size; done *= 2)
      std::memcpy(out + done, out, std::min(done, size - done));
  };
}

void WrittenValues::take_range(Words& words) {
  with_scalar(type_.scalar, [&](auto zero) {
    using T = decltype(zero);
    // Integers wrap around, and reals are rounded once, at the end.
    using Wide = std::conditional_t<std::is_integral_v<T>, std::uint64_t, double>;

    const auto start = take_scalar<Wide>(words, type_);
    const Wide step = words.take_keyword("step") ? take_scalar<Wide>(words, type_) : 1;
    generator_ = generator_of(
        [=](std::uint64_t i) { return static_cast<T>(start + step * static_cast<Wide>(i)); });
  });
  if (!ends_values(words))
    throw words.error(fmt::format("`{}` has no meaning in a range", words.peek()))
        .hint("write `range START` or `range START step STEP`; the argument's length ends it");
}

void WrittenValues::take_random(Words& words, std::optional<std::uint64_t> seed) {
  with_scalar(type_.scalar, [&](auto zero) {
    using T = decltype(zero);
    using Bound = std::conditional_t<std::is_integral_v<T>, T, double>;
    Bound low = std::is_integral_v<T> ? std::numeric_limits<Bound>::min() : 0;
    Bound high = std::is_integral_v<T> ? std::numeric_limits<Bound>::max() : 1;
    if (!ends_values(words)) {
      low = take_scalar<Bound>(words, type_);
      high = take_scalar<Bound>(words, type_);
    }
    if (!(low <= high) || std::isinf(static_cast<double>(low)) ||
        std::isinf(static_cast<double>(high)))
      throw words.error("`random LOW HIGH` needs finite bounds, the lower one first");
    if (words.take_keyword("seed"))
      seed = words.take_count("the seed");
    if (!seed)
      throw words.error("expected results cannot be `random` without a seed")
          .hint("to expect a copy of random input, give both the same `seed N`");

    generator_ = generator_of([low, high, start = *seed](std::uint64_t i) {
      const std::uint64_t bits = random_bits(start, i);
      if constexpr (std::is_integral_v<T>) {
        const std::uint64_t span =
            static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
        return static_cast<T>(static_cast<std::uint64_t>(low) + (span == 0 ? bits : bits % span));
      } else {
        const double unit = static_cast<double>(bits >> 11) * 0x1p-53;
        return static_cast<T>(low * (1 - unit) + high * unit);
      }
    });
  });
}

void WrittenValues::take_file(Words& words, const fs::path& test_file) {
  const fs::path path = file_beside(test_file, words.take("the file's name"), words.entry());
  source_ = in_quotes(display_path(path));
  const std::size_t scalar = type_.scalar_size();
  const std::uint64_t file_size = fs::file_size(path);
  NpyHeader layout = {type_.numpy_code(), file_size / scalar, 0};
  try {
    const std::string start = read_file_start(path, max_npy_header_size);
    const std::string extension = lower(path.extension().native());
    if (extension == ".npz" || (scalar > 1 && contains(" .csv .tsv .txt ", " " + extension + " ")))
      throw Error("its bytes would be taken for the values, and by its name they are not")
          .hint("save the array with `numpy.save`, or name a file of raw bytes `.bin`");
    prefers_padding_ = !is_npy(start) && extension != ".npy";
    if (!prefers_padding_)
      layout = parse_npy_header(start);
    if (layout.code != type_.numpy_code())
      throw Error(fmt::format("it holds `{}` values, and `{}` needs `{}`", layout.code,
                              type_.name(), type_.numpy_code()))
          .hint(fmt::format("save `array.astype('{}')`", type_.numpy_code()));
    if (layout.count > max_length || layout.data_offset + layout.count * scalar != file_size)
      throw Error(prefers_padding_ ? "its size is no whole number of values"
                                   : "its size does not fit its header");
  } catch (const Error& error) {
    throw words.error("cannot use " + source_)
        .because(error.cause().empty() ? error.message() : error.cause())
        .hint(error.remedy());
  }
  scalar_count_ = layout.count;
  may_be_padded_ = true;
  generator_ = [path, scalar, offset = layout.data_offset](std::uint64_t first, std::size_t count,
                                                           char* out) {
    std::ifstream file(path, std::ios::binary);
    file.seekg(static_cast<std::streamoff>(offset + first * scalar));
    if (!file.read(out, static_cast<std::streamsize>(count * scalar)))
      throw Error(fmt::format("`{}` changed while the test ran", display_path(path)));
  };
}

Values WrittenValues::with_length(std::optional<std::uint64_t> length) const {
  if (!length && !scalar_count_)
    throw place_.error("these values have no end, so the buffer needs a length")
        .hint(fmt::format("write `{}[N]`", type_.name()));
  if (!length) {
    const unsigned lanes = prefers_padding_ ? type_.stored_lanes() : type_.lanes;
    length = (*scalar_count_ + lanes - 1) / lanes;
  }
  if (*length == 0 || *length > max_length)
    throw place_.error(fmt::format("an argument must have from 1 to {} elements", max_length));
  const bool is_padded = may_be_padded_ && scalar_count_ == *length * type_.stored_lanes();
  if (scalar_count_ && !is_padded && *scalar_count_ != *length * type_.lanes)
    throw place_
        .error(fmt::format("{} has {}, but {} of `{}` take {}", source_,
                           counted(*scalar_count_, "value"), counted(*length, "element"),
                           type_.name(), *length * type_.lanes))
        .hint(may_be_padded_ ? "leave out the length to take it from the file"
                             : "write `repeat` before values that are to be repeated");
  return {type_, *length, generator_, is_padded};
}

} // namespace clforge::runner
