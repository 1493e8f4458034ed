// NumPy's arrays, as a test's `file` reads them.

#include "testing/format/npy.hpp"

#include "target.hpp"
#include "testing/format/argument.hpp"

namespace clforge::fuzz {
namespace {

using namespace runner;

bool check(const std::string& input) {
  const auto header = unless_refused([&] { return parse_npy_header(input); });
  if (!header)
    return false;
  require(header->data_offset <= input.size(), "the data starts inside the file");
  const fs::path file = scratch_file("a.npy", input);
  for (const std::string& name : ElementType::scalar_names()) {
    if (ElementType::parse(name)->numpy_code() != header->code)
      continue;
    const Entry entry = {"arg_in", "0 buffer " + name + " file a.npy"};
    if (const auto argument = unless_refused([&] { return parse_argument(entry, file, 0); })) {
      std::string content;
      argument->values.read(0, argument->values.size(), content);
      require(argument->values.length() == header->count, "the shape gives the length");
      require(content == input.substr(header->data_offset), "the values are the rest of the file");
    }
  }
  return true;
}

Seeds seeds() {
  Seeds all = files_in({"examples/kernel"});
  std::erase_if(all, [](const std::string& seed) { return !is_npy(seed); });
  all.push_back(std::string("\x93NUMPY\2\0\x38\0\0\0", 12) +
                "{'descr': '|b1', 'fortran_order': True, 'shape': (1, 2)}xy");
  return all;
}

const bool added = add_target("npy", {check, seeds});

} // namespace
} // namespace clforge::fuzz
