#include "harness/sandbox.hpp"

namespace clforge::test {
namespace {

TEST(Files, ReadingStopsAtTheLimit) {
  const Sandbox box;
  const fs::path file = box.write("five", "12345");
  EXPECT_EQ(read_file(file, 5), "12345");
  EXPECT_THAT(error_of([&] { read_file(file, 4); }), HasSubstr("larger than the limit of 4 B"));
  EXPECT_THAT(error_of([] { read_file("/dev/zero", 1 << 20); }), HasSubstr("limit of 1 MiB"));
}

TEST(Files, WritingFollowsALinkAndLeavesNothingElse) {
  const Sandbox box;
  const fs::path real = box.write("real", "old");
  fs::create_symlink(real, box.folder() / "link");
  write_file(box.folder() / "link", "new");
  EXPECT_EQ(read_file(real), "new");
  EXPECT_EQ(std::distance(fs::directory_iterator(box.folder()), {}), 2);
}

TEST(Files, APrivateFileStaysPrivateWhenItIsReplaced) {
  const Sandbox box;
  const fs::path file = box.write("private", "old");
  fs::permissions(file, fs::perms::owner_all);
  write_file(file, "new");
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_all);
}

TEST(Files, AFullDiskIsAnError) {
  EXPECT_THAT(error_of([] { write_file("/dev/full", "x"); }), HasSubstr("No space left"));
}

TEST(Files, WithinComparesWholeNames) {
  EXPECT_TRUE(is_within("/a/b/c", "/a/b"));
  EXPECT_FALSE(is_within("/a/bc", "/a/b"));
  EXPECT_FALSE(is_within("/a/b/../c", "/a/b"));
}

} // namespace
} // namespace clforge::test
