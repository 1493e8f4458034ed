#pragma once

#include "base/files.hpp"

namespace clforge {

// A new folder that only this user can enter, removed with its content on destruction.
class TempFolder {
public:
  explicit TempFolder(const fs::path& parent = fs::temp_directory_path());
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const fs::path& path() const { return path_; }

private:
  fs::path path_;
};

} // namespace clforge
