#pragma once

#include "sdk/store.hpp"

// A folder as a source. It is built from a copy, so that no build writes into it. Both functions
// leave out `.git`, `clforge.lock`, CMake's build folders and the store.
namespace clforge::sdk {

// A hash of the names, content and execute bits of a folder's files. They are read again only if
// their sizes or times have changed.
std::string folder_revision(const Store& store, const fs::path& folder);

// Throws if the copy does not have `revision`, which means that the folder is being edited.
void copy_folder(const Store& store, const fs::path& folder, const std::string& revision,
                 const fs::path& copy);

} // namespace clforge::sdk
