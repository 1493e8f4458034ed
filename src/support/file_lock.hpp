#pragma once

#include "base/descriptor.hpp"
#include "base/files.hpp"

namespace clforge {

// A lock between processes, held until destruction. The kernel releases it when its holder dies,
// so none is ever stale. The file is made if it is absent.
class FileLock {
public:
  enum class Mode { shared, exclusive };

  // If it has to wait, it says so on standard error, naming `subject`.
  FileLock(const fs::path& file, Mode mode, std::string_view subject);

private:
  Descriptor file_;
};

} // namespace clforge
