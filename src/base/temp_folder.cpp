#include "base/temp_folder.hpp"

#include "base/text.hpp"

#include <clforge/error.hpp>

#include <cstdlib>

namespace clforge {

TempFolder::TempFolder(const fs::path& parent) {
  std::string name = (fs::absolute(parent) / "clforge-XXXXXX").string();
  if (!::mkdtemp(name.data())) {
    const std::string cause = errno_text();
    throw Error("cannot make a temporary folder in " + in_quotes(parent.native()))
        .because(cause)
        .hint("set TMPDIR to a folder that you can write to");
  }
  path_ = name;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

} // namespace clforge
