#pragma once

#include "testing/format/element_type.hpp"
#include "testing/format/words.hpp"

namespace clforge::runner {

// The content of an argument, as a recipe: any part is made when it is asked for, so no buffer is
// ever whole in the command's memory.
class Values {
public:
  // Writes `count` scalars, starting with number `first`.
  using Generator = std::function<void(std::uint64_t first, std::size_t count, char* out)>;

  Values() = default;
  // `is_padded` says that the generator counts the fourth lane of a vector of three.
  Values(ElementType type, std::uint64_t length, Generator generator, bool is_padded = false)
      : type_(type), length_(length), generator_(std::move(generator)), is_padded_(is_padded) {}

  ElementType type() const { return type_; }
  std::uint64_t length() const { return length_; }
  std::uint64_t size() const { return length_ * type_.size(); }

  // Replaces `out` with these bytes, laid out as on a device. Both are whole elements.
  void read(std::uint64_t offset, std::size_t size, std::string& out) const;

private:
  ElementType type_;
  std::uint64_t length_ = 0;
  Generator generator_;
  bool is_padded_ = false;
};

// Values as they are written, before their number is known for sure.
class WrittenValues {
public:
  // Takes a list, `repeat ...`, `range ...`, `random ...` or `file ...`. Random data without a seed
  // of its own gets `default_seed`, and is refused if there is none.
  WrittenValues(Words& words, ElementType type, const fs::path& test_file,
                std::optional<std::uint64_t> default_seed);

  // Throws if the length does not fit what was written, or neither gives one.
  Values with_length(std::optional<std::uint64_t> length) const;

private:
  void take_list(Words& words);
  void take_range(Words& words);
  void take_random(Words& words, std::optional<std::uint64_t> seed);
  void take_file(Words& words, const fs::path& test_file);

  Place place_;
  ElementType type_;
  Values::Generator generator_;
  std::optional<std::uint64_t> scalar_count_; // If the values themselves have an end.
  std::string source_ = "the list";
  bool may_be_padded_ = false;
  bool prefers_padding_ = false;
};

// The most elements that an argument may have.
inline constexpr std::uint64_t max_length = std::uint64_t{1} << 40;

} // namespace clforge::runner
