#include "harness/sandbox.hpp"
#include "project/manifest.hpp"

namespace clforge::test {
namespace {

std::string manifest_error(std::string_view text) {
  const Sandbox box;
  return error_of([&] { Manifest::read(box.write("clforge.toml", text)); });
}

TEST(Manifest, IsFoundAboveAndResolvesPathsFromItsFolder) {
  const Sandbox box;
  box.write("clforge.toml", "\xEF\xBB\xBF"
                            "format = 1\r\n[kernels]\r\nstd = 'CL1.2'\r\ninclude = ['inc']\r\n"
                            "define = ['A=1']\r\n");
  const auto manifest = Manifest::find(box.write("a/b/file", "").parent_path());
  ASSERT_TRUE(manifest);
  EXPECT_EQ(manifest->name, "my café");
  EXPECT_THAT(manifest->kernels.build_options(),
              ElementsAre("-cl-std=CL1.2", "-I", (box.folder() / "inc").string(), "-D", "A=1"));
}

TEST(Manifest, AnUnknownKeyGivesItsLineAndASuggestion) {
  EXPECT_THAT(manifest_error("format = 1\n[kernels]\nincludes = []\n"),
              AllOf(HasSubstr("clforge.toml:3: unknown key `includes`"),
                    HasSubstr("did you mean `include`?")));
}

TEST(Manifest, AWrongTypeGivesItsLine) {
  EXPECT_THAT(manifest_error("format = 1\n[kernels]\nstd = 1.2\n"),
              HasSubstr("clforge.toml:3: `std` must be a string"));
}

TEST(Manifest, TheFormatMustBeKnown) {
  EXPECT_THAT(manifest_error(""), HasSubstr("put `format = 1`"));
  EXPECT_THAT(manifest_error("format = 2\n"), HasSubstr("upgrade clforge"));
}

} // namespace
} // namespace clforge::test
