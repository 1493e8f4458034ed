#include "project/manifest.hpp"
#include "project/project_box.hpp"
#include "project/templates.hpp"

namespace clforge::test {
namespace {

TEST(New, LeavesExistingFilesAlone) {
  const Sandbox box;
  const fs::path file = box.write("taken/CMakeLists.txt", "mine");
  fs::create_symlink("nowhere", box.folder() / "link");
  for (const char* name : {"taken", "taken/CMakeLists.txt", "link"})
    EXPECT_THAT(box.clforge({"new", name}), Exits(2)) << name;
  EXPECT_EQ(read_file(file), "mine");
  EXPECT_EQ(std::distance(fs::recursive_directory_iterator(box.folder()), {}), 3);
}

TEST(New, SuggestsATemplateAndMakesNothing) {
  const Sandbox box;
  const RunResult result = box.clforge({"new", "stars", "--template", "nbody"});
  EXPECT_THAT(result, Exits(2));
  EXPECT_THAT(result.errors, HasSubstr("did you mean `n-body`?"));
  EXPECT_TRUE(fs::is_empty(box.folder()));
}

TEST(New, KeepsTheNameAsText) {
  const Sandbox box;
  const std::string name = R"(a "b" \ ${c} @PROGRAM@)";
  ASSERT_THAT(box.clforge({"new", name + "/"}), Exits(0));
  EXPECT_EQ(Manifest::read(box.folder() / name / "clforge.toml").name, name);
  EXPECT_EQ(program_name(name), "a-b-c-PROGRAM");
  EXPECT_EQ(program_name("test"), "test-app");
  EXPECT_EQ(program_name("星"), "app");
}

TEST(Init, GivesAFolderWithoutCodeTheTemplate) {
  const Sandbox box;
  const fs::path ignored = box.write(".gitignore", "mine\n");
  ASSERT_THAT(box.clforge({"init", "--language", "c"}), Exits(0));
  EXPECT_EQ(read_file(ignored), "mine\n");
  EXPECT_THAT(box.clforge({"run", "--device", "builtin"}).output, HasSubstr("correctly"));
}

TEST(Init, BuildsEachProgramOfExistingCode) {
  const DriverSandbox box;
  box.write("lib/include/my/answer.h", "int answer(void);\n");
  box.write("lib/the answer.c", "// main() calls this.\nint answer(void) { return 42; }\n");
  box.write("one.c", "#include <my/answer.h>\nint\nmain(void) { return answer(); }\n");
  box.write("tools/two.c", "\xEF\xBB\xBFint main (void) { return 7; }\r\n");
  box.write("cl/k.cl", "kernel void k() {}\n");
  ASSERT_THAT(box.clforge({"init"}), Exits(0));
  EXPECT_THAT(box.clforge({"run"}).errors, HasSubstr("several programs: one, tools-two"));
  EXPECT_THAT(box.clforge({"run", "--program", "one"}), Exits(42));
  EXPECT_THAT(box.clforge({"run", "--program", "tools-two"}), Exits(7));
  EXPECT_THAT(box.clforge({"run", "--program", "onr"}).errors, HasSubstr("did you mean `one`?"));
  EXPECT_TRUE(is_file(box.folder() / "build/debug/k.cl"));
}

TEST(Init, KeepsACMakeProjectWhoseKernelsTheBuildThenChecks) {
  const DriverSandbox box;
  const std::string cmake =
      "cmake_minimum_required(VERSION 3.10)\nproject(old C)\nadd_executable(old main.c)\n";
  box.write("CMakeLists.txt", cmake);
  box.write("main.c", "int main(void) { return 0; }\n");
  box.write("k.cl", "kernel void k() {}\n");
  ASSERT_THAT(box.clforge({"init"}), Exits(0));
  EXPECT_EQ(read_file(box.folder() / "CMakeLists.txt"), cmake);
  EXPECT_THAT(box.clforge({"run"}), Exits(0));

  box.write("k.cl", "kernel void k() {\n  typo;\n}\n");
  const RunResult broken = box.clforge({"build"});
  EXPECT_THAT(broken, Exits(1));
  EXPECT_THAT(broken.errors, HasSubstr("k.cl:2:3: error"));
}

} // namespace
} // namespace clforge::test
