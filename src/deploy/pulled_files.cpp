#include "deploy/pulled_files.hpp"

#include "base/hash.hpp"
#include "project/environments.hpp"
#include "target/pull.hpp"
#include "target/target.hpp"

namespace clforge::deploy {

void take_target_files(const std::optional<Manifest>& manifest, Environment& environment,
                       bool builds) {
  if (environment.library.empty() && !environment.target_library) {
    const fs::path library = usual_library(environment);
    if (!library.empty() &&
        ((builds && environment.toolchain.is_automatic) || library.filename() != "libOpenCL.so.1"))
      environment.target_library = library;
  }
  if (!environment.takes_files_from_target())
    return;
  const fs::path folder = pulled_folder(manifest, environment.name);
  const std::string own = hash_of(environment.target->name());
  pull(environment, folder / own);
  const ScratchFolder scratch(folder);
  fs::create_symlink(own, scratch.path() / "last");
  fs::rename(scratch.path() / "last", folder / "last");
}

} // namespace clforge::deploy
