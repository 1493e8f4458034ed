#include "compiler/front/source_files.hpp"

#include "base/files.hpp"
#include "base/hash.hpp"
#include "compiler/front/embedded_headers.hpp"

#include <clforge/error.hpp>

namespace clforge::compiler {
namespace {

bool is_virtual(std::string_view path) {
  return path.starts_with(clang_folder) || path.starts_with(request_folder);
}

class LoadedFile : public llvm::vfs::File {
public:
  LoadedFile(llvm::vfs::Status status, llvm::StringRef text)
      : status_(std::move(status)), text_(text) {}

  llvm::ErrorOr<llvm::vfs::Status> status() override { return status_; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine&, int64_t, bool,
                                                               bool) override {
    return llvm::MemoryBuffer::getMemBuffer(text_, status_.getName());
  }
  std::error_code close() override { return {}; }

private:
  llvm::vfs::Status status_;
  llvm::StringRef text_;
};

} // namespace

std::string shown_name(std::string_view path) {
  if (is_virtual(path))
    path.remove_prefix(path.find('/', 1) + 1);
  while (path.starts_with("./"))
    path.remove_prefix(2);
  return std::string(path);
}

SourceFiles::SourceFiles(const Request& request) : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {
  for (const auto& [name, text] : embedded_headers())
    memory_.addFile(llvm::Twine(clang_folder) + "/" + name, 0,
                    llvm::MemoryBuffer::getMemBuffer(text));
  for (const auto& [name, text] : request.headers)
    memory_.addFile(llvm::Twine(request_folder) + "/" + name, 0,
                    llvm::MemoryBuffer::getMemBufferCopy(text));
}

llvm::ErrorOr<llvm::vfs::Status> SourceFiles::load(const std::string& path) {
  if (const auto known = disk_.find(path); known != disk_.end())
    return known->second.status;
  auto found = ProxyFileSystem::status(path);
  if (found && found->isDirectory())
    return found;
  Loaded& loaded = disk_[path];
  if (!found)
    return loaded.status = found;
  try {
    if (!found->isRegularFile()) // Reading a pipe or a terminal might never end.
      throw Error("cannot read `" + path + "`").because("it is not a regular file");
    loaded.text = read_text_file(path);
    loaded.status = llvm::vfs::Status::copyWithNewSize(*found, loaded.text.size());
  } catch (const Error& error) {
    refusal_ = {.message = error.message(), .cause = error.cause(), .hint = error.remedy()};
    loaded.status = std::errc::illegal_byte_sequence;
  }
  return loaded.status;
}

llvm::ErrorOr<llvm::vfs::Status> SourceFiles::status(const llvm::Twine& path) {
  const std::string name = path.str();
  return is_virtual(name) ? memory_.status(name) : load(name);
}

llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
SourceFiles::openFileForRead(const llvm::Twine& path) {
  const std::string name = path.str();
  if (is_virtual(name))
    return memory_.openFileForRead(name);
  const auto found = load(name);
  if (!found)
    return found.getError();
  if (found->isDirectory()) {
    disk_[name].status = found; // A file in its place would change the result.
    return std::errc::is_a_directory;
  }
  return std::make_unique<LoadedFile>(*found, disk_[name].text);
}

std::vector<Dependency> SourceFiles::dependencies() const {
  std::vector<Dependency> all;
  all.reserve(disk_.size());
  for (const auto& [path, loaded] : disk_)
    if (loaded.status && !loaded.status->isDirectory())
      all.push_back({path, hash_of(loaded.text)});
    else if (loaded.status || loaded.status.getError() == std::errc::illegal_byte_sequence)
      all.push_back({path, Dependency::unreadable});
    else
      all.push_back({path, Dependency::absent});
  return all;
}

} // namespace clforge::compiler
