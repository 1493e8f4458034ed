#pragma once

#include "base/files.hpp"

#include <clforge/error.hpp>

#include <optional>
#include <vector>

namespace clforge::compiler {

// One translation unit, as in `Request`.
struct Input {
  std::string name;
  std::optional<std::string> text;
  bool is_cxx = false; // Its name ends in `.clcpp`.

  bool operator==(const Input&) const = default;
};

struct Inputs {
  std::vector<Input> found;
  std::vector<Error> failures; // One for each argument that gave nothing.
};

// A file is taken whatever its name, and `-` is standard input. A folder gives the `.cl` and
// `.clcpp` files below it, as `FolderWalk` finds them. Anything else is a glob
// pattern, in which `**` stands for any depth of folders. Each file comes once.
Inputs find_inputs(const std::vector<fs::path>& arguments);

// The files as one text in this order, as clCreateProgramWithSource joins its strings.
Input joined(const std::vector<Input>& inputs);

} // namespace clforge::compiler
