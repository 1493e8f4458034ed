#include <gmock/gmock.h>

#include <csignal>
#include <cstdlib>

int main(int argc, char** argv) {
  // Property tests draw the same cases on every run. Set RC_PARAMS to explore further.
  ::setenv("RC_PARAMS", "seed=1 max_success=200", 0);
  std::signal(SIGPIPE, SIG_IGN);
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
