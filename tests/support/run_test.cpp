#include "harness/sandbox.hpp"

#include <atomic>
#include <csignal>
#include <thread>

namespace clforge::test {
namespace {

TEST(Run, KeepsBothStreamsAndTheStatus) {
  const RunResult result = run({{"sh", "-c", "echo out; echo err >&2; exit 3"}});
  EXPECT_THAT(result, Exits(3));
  EXPECT_EQ(result.output, "out\n");
  EXPECT_EQ(result.errors, "err\n");
}

TEST(Run, PassesMoreInputThanAPipeHolds) {
  const std::string input(1 << 20, 'x');
  EXPECT_EQ(run({{"cat"}}, {.input = input}).output, input);
}

TEST(Run, StopsAtTheTimeout) {
  const RunResult result = run({{"sleep", "600"}}, {.timeout = Seconds(0.05)});
  EXPECT_TRUE(result.timed_out);
  EXPECT_EQ(result.status.signal, SIGKILL);
}

TEST(Run, DoesNotWaitForWhatTheChildLeftRunning) {
  EXPECT_EQ(run({{"sh", "-c", "sleep 6000 & echo done"}}).output, "done\n");
}

TEST(Run, BoundsWhatItKeeps) {
  const std::string output = run({{"seq", "1000000"}}, {.output_limit = 100}).output;
  EXPECT_LT(output.size(), 300U);
  EXPECT_THAT(output, AllOf(testing::StartsWith("1\n2\n"), HasSubstr("bytes left out"),
                            testing::EndsWith("1000000\n")));
}

TEST(Run, NamesAProgramThatCannotStart) {
  EXPECT_THAT(error_of([] { run({{"no-such-program"}}); }), HasSubstr("not on PATH"));
  EXPECT_THAT(error_of([] { run({{"/dev/null"}}); }), HasSubstr("Permission denied"));
}

TEST(Run, QuotedWordsSurviveAShell) {
  const std::string word = "it's $HOME `x` \"é\" \\ *";
  EXPECT_EQ(run({{"sh", "-c", Command{{"printf", "%s", word}}.text()}}).output, word);
}

// The child's own child tidies up, as a compiler under make does. Another thread never stops making
// and removing folders.
TEST(Interrupt, LetsChildrenTidyUpAndLeavesNoFolder) {
  const Sandbox box;
  const auto interrupted = [&] {
    const Process child(box.command({"sh", "-c",
                                     "(trap 'rm part; exit' TERM; : >part; while :; do :; done) & "
                                     "wait"}),
                        {});
    while (!fs::exists(box.folder() / "part"))
      std::this_thread::yield();
    std::atomic<int> made = 0;
    std::thread([&] {
      for (;; ++made) {
        const ScratchFolder scratch(box.folder());
        std::error_code removed;
        for (int i = 0; i < 20; ++i)
          fs::create_directory(scratch.path() / std::to_string(i), removed);
      }
    }).detach();
    while (made < 3)
      std::this_thread::yield();
    end_by_signal(SIGTERM);
  };
  EXPECT_EXIT(interrupted(), testing::KilledBySignal(SIGTERM), "");
  EXPECT_TRUE(fs::is_empty(box.folder()));
}

} // namespace
} // namespace clforge::test
