// FUZZ_TARGET names the target, and its seeds are written to the folder FUZZ_SEEDS if that is set.
// Without a target, the program lists them.

#include "target.hpp"

#include <cstdio>
#include <cstdlib>

using namespace clforge;

// NOLINTBEGIN(readability-identifier-naming)

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*words*/) {
  const auto chosen = fuzz::targets().find(environment_variable("FUZZ_TARGET"));
  if (chosen == fuzz::targets().end()) {
    for (const auto& [name, target] : fuzz::targets())
      std::puts(name.c_str());
    std::exit(environment_variable("FUZZ_TARGET").empty() ? 0 : 2);
  }
  int number = 0;
  if (const fs::path folder = environment_variable("FUZZ_SEEDS"); !folder.empty())
    for (const std::string& seed : chosen->second.seeds())
      write_file(folder / std::to_string(number++), seed);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const unsigned char* data, std::size_t size) {
  static const fuzz::Target target = fuzz::targets().at(environment_variable("FUZZ_TARGET"));
  target.check({data, data + size});
  return 0;
}

// NOLINTEND(readability-identifier-naming)
