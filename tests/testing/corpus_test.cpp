#include "harness/drivers.hpp"

namespace clforge::test {
namespace {

TEST(Corpus, TheExamplesPass) {
  const DriverSandbox box;
  const TestRun run = run_tests(box, {source_folder() / "examples"});
  EXPECT_THAT(run, Exits(0));
  EXPECT_THAT(run.statuses(), testing::Each("pass"));
}

// `scripts/test-piglit` without an argument compares them all.
TEST(Corpus, ASampleOfPiglitHasTheVerdictsOfItsOwnTester) {
  const DriverSandbox box;
  EXPECT_THAT(box.run({source_folder() / "scripts/test-piglit", "--every", "32", "--clforge",
                       build_folder() / "bin/clforge"}),
              Exits(0));
}

} // namespace
} // namespace clforge::test
