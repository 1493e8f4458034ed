// Oclgrind's own kernel tests, from its source archive. Each `.ref` file says whether its kernel
// has a fault.

#include "base/text.hpp"
#include "harness/sandbox.hpp"

#include <map>

namespace clforge::test {
namespace {

// The kind of the faults in each of its folders.
const std::map<std::string, std::string> kinds = {{"alignment", "[misaligned]"},
                                                  {"atomics", "[data-race]"},
                                                  {"barrier", "[barrier-divergence]"},
                                                  {"data-race", "[data-race]"},
                                                  {"uninitialized", "[uninitialized]"}};

TEST(Oclgrind, KernelTestsGiveAFindingJustWhereItsDo) {
  const Sandbox box;
  const RunResult archive = box.run({source_folder() / "scripts/upstream-archive", "oclgrind"});
  ASSERT_THAT(archive, Exits(0));
  ASSERT_THAT(box.run({"tar", "xf", std::string(trim(archive.output)), "--strip-components=3",
                       "--wildcards", "*/tests/kernels"}),
              Exits(0));
  int faulty = 0;
  int correct = 0;
  for (const auto& entry : fs::recursive_directory_iterator(box.folder())) {
    const fs::path reference = fs::path(entry.path()).replace_extension(".ref");
    if (entry.path().extension() != ".sim" || !is_file(reference))
      continue;
    SCOPED_TRACE(entry.path().lexically_relative(box.folder()));
    const RunResult result = box.clforge({"sanitize", entry.path()});
    if (contains(read_file(reference), "ERROR")) {
      ++faulty;
      EXPECT_THAT(result, Exits(1));
      if (const auto kind = kinds.find(entry.path().parent_path().filename());
          kind != kinds.end()) {
        EXPECT_THAT(result.errors, HasSubstr(kind->second));
      }
    } else {
      ++correct;
      EXPECT_THAT(result, Exits(0));
    }
  }
  EXPECT_EQ(faulty, 46);
  EXPECT_EQ(correct, 44);
}

} // namespace
} // namespace clforge::test
