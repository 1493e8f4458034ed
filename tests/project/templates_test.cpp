#include "project/project_box.hpp"

#include <unistd.h>

namespace clforge::test {
namespace {

// An installed copy, used by someone who is not root.
class Templates : public testing::TestWithParam<std::tuple<std::string, std::string>> {
protected:
  void SetUp() override {
    const fs::path prefix = box.home() / "my tööls";
    ASSERT_THAT(box.run({"cmake", "--install", build_folder(), "--prefix", prefix}), Exits(0));
    box.variables["PATH"] = (prefix / "bin:").string() + environment_variable("PATH");
    box.variables["HOME"] = box.home();
    box.variables["POCL_CACHE_DIR"] = box.home() / "pocl";
    if (::geteuid() == 0) {
      ASSERT_THAT(box.run({"chown", "-R", "65534:65534", box.home()}), Exits(0));
      as_user = {"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"};
    }
  }

  RunResult in(const fs::path& folder, const std::vector<std::string>& words) const {
    Command command = {as_user, box.folder() / folder, box.variables};
    command.words.insert(command.words.end(), words.begin(), words.end());
    return run(command);
  }

  DriverSandbox box;
  std::vector<std::string> as_user;
};

TEST_P(Templates, GoFromNewToRun) {
  const auto& [name, language] = GetParam();
  const std::string project = "démo 1";
  ASSERT_THAT(in("", {"clforge", "new", project, "--template", name, "--language", language}),
              Exits(0));
  const RunResult built = in(project, {"clforge", "build"});
  ASSERT_THAT(built, Exits(0));
  EXPECT_EQ(built.output, "build/debug/d-mo-1\n");
  EXPECT_EQ(built.errors, "");
  EXPECT_THAT(in(project, {"clforge", "check", "--strict"}), Exits(0));
  EXPECT_THAT(in(project, {"clforge", "test", "--device", "builtin"}), Exits(0));

  const RunResult sanitized = in(project, {"clforge", "run", "--sanitize"});
  EXPECT_THAT(sanitized, Exits(0));
  EXPECT_THAT(sanitized.output, HasSubstr("built-in device"));
  const RunResult ran = in(project, {"clforge", "run"});
  EXPECT_THAT(ran, Exits(0));
  EXPECT_THAT(ran.output, HasSubstr("pthread"));
  if (language == "c++")
    return;

  // The kernel tests and the CMake files are the same in both languages.
  ASSERT_THAT(in(project, {"cmake", "--preset", "release"}), Exits(0));
  ASSERT_THAT(in(project, {"cmake", "--build", "--preset", "release"}), Exits(0));
  EXPECT_THAT(in(project, {"ctest", "--preset", "release"}).output,
              testing::ContainsRegex("100% tests passed.* out of 2"));
}

INSTANTIATE_TEST_SUITE_P(All, Templates,
                         testing::Combine(testing::Values("vector-add", "device-query", "bandwidth",
                                                          "n-body", "image-filter"),
                                          testing::Values("c", "c++")),
                         [](const auto& each) {
                           return replace_all(std::get<0>(each.param), "-", "_") + "_" +
                                  replace_all(std::get<1>(each.param), "+", "p");
                         });

TEST(Template, TheImageFilterReadsAndWritesPictures) {
  const Sandbox box;
  box.write("in.ppm", "P6\n# A comment.\n2 1\n255\n   ```");
  box.write("short.ppm", "P6 2 1 255 abc");
  for (const std::string language : {"c", "c++"}) {
    ASSERT_THAT(
        box.clforge({"new", language, "--template", "image-filter", "--language", language}),
        Exits(0));
    const auto blur = [&](const char* picture) {
      return box.run({"env", "-C", language, build_folder() / "bin/clforge", "run", "--device",
                      "builtin", "--", box.folder() / picture, "out.ppm"});
    };
    ASSERT_THAT(blur("in.ppm"), Exits(0));
    // 32 and 96 give 48 and 80.
    EXPECT_EQ(read_file(box.folder() / language / "out.ppm"), "P6\n2 1\n255\n000PPP");
    EXPECT_THAT(blur("short.ppm").errors, HasSubstr("is cut short"));
  }
}

TEST(Template, TheProgramAndTheTestsNoticeAWrongKernel) {
  for (const auto& [name, kernel, right, wrong] :
       {std::tuple("vector-add", "vector_add.cl", "a[i] + b[i]", "a[i] - b[i]"),
        {"device-query", "probe.cl", "8 * sizeof", "2 * sizeof"},
        {"bandwidth", "copy.cl", "from[i]", "from[i].yxzw"},
        {"n-body", "gravity.h", "body.w * inverse *", "body.w *"},
        {"image-filter", "blur.cl", "x <= 1", "x < 1"}}) {
    const ProjectBox box(name);
    box.edit(fs::path("kernels") / kernel, right, wrong);
    const RunResult ran = box.clforge({"run", "--device", "builtin"});
    EXPECT_THAT(ran, Exits(1)) << name;
    EXPECT_THAT(ran.errors, testing::ContainsRegex("^error: .*(wrong|changed|another size)"));
    EXPECT_THAT(box.clforge({"test", "--device", "builtin"}), Exits(1)) << name;
  }
}

} // namespace
} // namespace clforge::test
