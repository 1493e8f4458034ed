#include "testing/format/argument.hpp"

#include "base/text.hpp"
#include "support/suggestion.hpp"
#include "testing/format/image.hpp"

#include <fmt/core.h>

#include <cmath>

namespace clforge::runner {
namespace {

using Kind = protocol::Argument::Kind;

struct Declaration {
  ElementType type;
  std::optional<std::uint64_t> length;
};

// `float4`, `float4[16]` or `float4[]`.
Declaration take_declaration(Words& words, bool may_have_length) {
  std::string word = words.take("a type");
  if (words.peek().starts_with('['))
    word += words.take("");
  const std::size_t open = word.find('[');
  const std::string name = lower(word.substr(0, open));
  const auto type = ElementType::parse(name);
  if (!type) {
    std::vector<std::string> known = ElementType::scalar_names();
    known.insert(known.end(), {"buffer", "local", "image", "sampler", "struct"});
    throw words.error(fmt::format("`{}` is no type", name))
        .hint(parse_real(name) ? "put the type before the values, such as `int 4`"
                               : suggestion(name, known));
  }
  if (open == std::string::npos)
    return {*type};
  if (!may_have_length)
    throw words
        .error(fmt::format("`{}` has a length, which only a buffer or local memory has", word))
        .hint(fmt::format("write `buffer {}`", word));
  const std::string inside = word.substr(open + 1, word.size() - open - 2);
  const auto length = parse_unsigned(inside);
  if (!word.ends_with(']') ||
      (!inside.empty() && (!length || *length == 0 || *length > max_length)))
    throw words.error(
        fmt::format("the length in `{}` must be a whole number from 1 to {}", word, max_length));
  return {*type, length};
}

Tolerance take_tolerance(Words& words, ElementType type) {
  const std::string written = words.peek();
  Tolerance tolerance = {.amount = words.take_real("the tolerance")};
  if (!(tolerance.amount >= 0) || std::isinf(tolerance.amount))
    throw words.error("a tolerance must be finite and not negative");
  if (words.take_keyword("ulp"))
    tolerance.unit = Tolerance::Unit::ulp;
  else if (words.take_keyword("relative"))
    tolerance.unit = Tolerance::Unit::relative;
  if (type.is_real())
    return tolerance;
  const auto steps = parse_unsigned(written);
  if (!steps || tolerance.unit != Tolerance::Unit::absolute)
    throw words.error(
        fmt::format("the tolerance for `{}` must be a whole number, without a unit", type.name()));
  tolerance.steps = *steps;
  return tolerance;
}

void take_content(Words& words, LaunchArgument& argument, const fs::path& test_file,
                  std::size_t position) {
  const bool is_struct = argument.kind == Kind::value && words.take_keyword("struct");
  const bool is_array = is_struct || argument.kind == Kind::buffer || argument.kind == Kind::local;
  Declaration declared = take_declaration(words, is_array);
  if (argument.kind == Kind::value && !is_struct)
    declared.length = 1;
  if (argument.kind == Kind::local && !declared.length)
    throw words.error("local memory needs a length")
        .hint(fmt::format("write `local {}[N]`", declared.type.name()));
  if (argument.kind != Kind::local && argument.kind != Kind::image && words.take_keyword("null"))
    argument.kind = Kind::local_or_null;
  if (argument.kind == Kind::local || argument.kind == Kind::local_or_null) {
    argument.values = Values(declared.type, declared.length.value_or(1), {});
    return;
  }

  // Far from the seeds that people write.
  const std::uint64_t default_seed = (position + 1) << 32;
  const WrittenValues written(words, declared.type, test_file,
                              argument.is_output ? std::nullopt : std::optional(default_seed));
  if (argument.kind == Kind::image) {
    argument.image = take_image_shape(words, declared.type.size());
    declared.length = pixel_count(argument.image);
  }
  argument.values = written.with_length(declared.length);
}

} // namespace

LaunchArgument parse_argument(const Entry& entry, const fs::path& test_file, std::size_t position) {
  Words words(entry);
  LaunchArgument argument = {words.take("the argument's index or name"), entry.place,
                             entry.key == "arg_out"};
  if (words.take_keyword("sampler")) {
    argument.kind = Kind::sampler;
    argument.sampler = take_sampler_state(words);
  } else {
    argument.kind = words.take_keyword("buffer")  ? Kind::buffer
                    : words.take_keyword("image") ? Kind::image
                    : words.take_keyword("local") ? Kind::local
                                                  : Kind::value;
    take_content(words, argument, test_file, position);
  }

  if (argument.is_output && argument.kind != Kind::buffer && argument.kind != Kind::image)
    throw words.error("`arg_out` needs a buffer or an image, with the values to expect");
  if (words.take_keyword("tolerance")) {
    if (!argument.is_output)
      throw words.error("`arg_in` cannot have a tolerance").hint("put it on `arg_out`");
    argument.tolerance = take_tolerance(words, argument.values.type());
  }
  words.expect_end();
  return argument;
}

} // namespace clforge::runner
