#include "testing/format/npy.hpp"

#include "base/little_endian.hpp"
#include "base/text.hpp"
#include "testing/format/words.hpp"

namespace clforge::runner {
namespace {

constexpr std::string_view magic = "\x93NUMPY";

Error damaged() {
  return Error("its header is cut short or damaged").hint("save it again with `numpy.save`");
}

// What follows `'key':` in the header's Python dictionary.
std::string_view after_key(std::string_view dictionary, std::string_view key) {
  const std::size_t at = dictionary.find(key);
  const std::size_t colon = dictionary.find(':', at);
  if (colon == std::string_view::npos)
    throw damaged();
  return trim(dictionary.substr(colon + 1));
}

std::string code_in(std::string_view descr) {
  if (descr.size() < 4 || (descr[0] != '\'' && descr[0] != '"'))
    throw Error("it holds records, not plain numbers")
        .hint("save one field, or use `tofile` and read bytes");
  const std::string code(descr.substr(2, descr.find(descr[0], 2) - 2));
  if (descr[1] == '>')
    throw Error("it is big-endian").hint("save `array.astype('<" + code + "')`");
  return code == "b1" ? "u1" : code;
}

} // namespace

bool is_npy(std::string_view start) {
  return start.starts_with(magic);
}

NpyHeader parse_npy_header(std::string_view start) {
  if (!is_npy(start) || start.size() < 12 || start[6] < 1 || start[6] > 3)
    throw damaged();
  const std::size_t length_size = start[6] == 1 ? 2 : 4;
  const std::size_t length = from_little_endian(start.substr(8, length_size));
  if (length > max_npy_header_size - 8 - length_size)
    throw Error("its header is larger than the limit of " + size_text(max_npy_header_size))
        .hint("save it again with `numpy.save`");
  if (length > start.size() - 8 - length_size)
    throw damaged();
  const std::string_view dictionary = start.substr(8 + length_size, length);

  NpyHeader header = {code_in(after_key(dictionary, "descr")), 1, 8 + length_size + length};
  if (header.code == "c8" || header.code == "c16") {
    header.code = header.code == "c8" ? "f4" : "f8";
    header.count = 2;
  }
  const std::string_view shape = after_key(dictionary, "shape");
  if (!shape.starts_with('(') || !contains(shape, ")"))
    throw damaged();
  const std::string_view extents = shape.substr(1, shape.find(')') - 1); // Python 2 wrote `6L`.
  unsigned long_axes = 0;
  for (const std::string& word : words(replace_all(replace_all(extents, ",", " "), "L", " "))) {
    const auto extent = parse_unsigned(word);
    if (!extent || __builtin_mul_overflow(header.count, *extent, &header.count))
      throw damaged();
    long_axes += *extent > 1 ? 1 : 0;
  }
  if (after_key(dictionary, "fortran_order").starts_with("True") && long_axes > 1)
    throw Error("it is in Fortran order, so its rows are not contiguous")
        .hint("save `numpy.ascontiguousarray(array)`");
  return header;
}

} // namespace clforge::runner
