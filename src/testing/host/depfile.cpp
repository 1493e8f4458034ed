#include "testing/host/depfile.hpp"

#include "base/text.hpp"

#include <utility>

namespace clforge::runner {

std::vector<fs::path> files_in_depfile(std::string_view rule) {
  std::vector<fs::path> files;
  std::string name;
  for (std::size_t i = 0; i <= rule.size(); ++i) {
    const std::string_view next = rule.substr(i, 2);
    if (next == "\\ " || next == "\\#" || next == "$$")
      name += rule[++i];
    else if (!next.empty() && next != "\\\n" && !is_space(rule[i]))
      name += rule[i];
    else if (!name.empty())
      files.emplace_back(std::exchange(name, {}));
  }
  return files;
}

} // namespace clforge::runner
