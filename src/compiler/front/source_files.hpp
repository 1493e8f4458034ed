#pragma once

#include "compiler/request.hpp"

#include <llvm/Support/VirtualFileSystem.h>

namespace clforge::compiler {

// Folders that exist only for Clang: its own headers, and those of the request.
inline constexpr std::string_view clang_folder = "/<clang>";
inline constexpr std::string_view request_folder = "/<headers>";

// The name for findings of a file that Clang calls `path`.
std::string shown_name(std::string_view path);

// What Clang sees of the disk. Each file is read once, through `clean_text`, so the hashes in
// `dependencies` are of exactly what was compiled.
class SourceFiles : public llvm::vfs::ProxyFileSystem {
public:
  explicit SourceFiles(const Request& request);

  std::vector<Dependency> dependencies() const;
  // What the last file that exists but could not be read was refused with.
  const std::optional<Finding>& refusal() const { return refusal_; }

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override;

private:
  llvm::ErrorOr<llvm::vfs::Status> load(const std::string& path);

  llvm::vfs::InMemoryFileSystem memory_;
  struct Loaded {
    llvm::ErrorOr<llvm::vfs::Status> status = std::errc::no_such_file_or_directory;
    std::string text;
  };
  std::map<std::string, Loaded> disk_;
  std::optional<Finding> refusal_;
};

} // namespace clforge::compiler
