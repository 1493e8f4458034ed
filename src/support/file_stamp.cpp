#include "support/file_stamp.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

namespace clforge {

std::string file_stamp(const fs::path& file) {
  struct stat status = {};
  if (::stat(file.c_str(), &status) != 0)
    return "";
  return fmt::format("{} {} {}.{}", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                     status.st_ctim.tv_nsec);
}

} // namespace clforge
