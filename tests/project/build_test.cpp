#include "project/project_box.hpp"

#include <csignal>

namespace clforge::test {
namespace {

const std::string kernel = "kernels/vector_add.cl";

TEST(Build, SaysWhatIsMissing) {
  const Sandbox box;
  EXPECT_THAT(box.clforge({"build"}).errors, HasSubstr("clforge new"));
  box.write("clforge.toml", "format = 1\n");
  EXPECT_THAT(box.clforge({"build"}).errors, HasSubstr("no CMakeLists.txt"));
  box.write("CMakeLists.txt", "no_such_command()\n");
  const RunResult broken = box.clforge({"build"});
  EXPECT_THAT(broken, Exits(1));
  EXPECT_THAT(broken.errors, HasSubstr("CMakeLists.txt:1"));
  box.write("clforge.toml", "format = 1\n[kernels]\ndefines = []\n");
  const RunResult misspelt = box.clforge({"build"});
  EXPECT_THAT(misspelt, Exits(2));
  EXPECT_THAT(misspelt.errors, HasSubstr("did you mean `define`?"));
}

TEST(Build, NamesACharacterThatCMakeCannotTake) {
  const Sandbox box;
  ASSERT_THAT(box.clforge({"new", "a;b"}), Exits(0));
  EXPECT_THAT(box.run({"env", "-C", "a;b", build_folder() / "bin/clforge", "build"}).errors,
              HasSubstr("trips over `;`"));
}

TEST(Build, FailsAtAKernelsLineAndRunsNothing) {
  const ProjectBox box;
  ASSERT_THAT(box.clforge({"build"}), Exits(0));
  box.edit(kernel, "b[i];", "c[i];");
  for (const char* subcommand : {"build", "run"}) {
    const RunResult result = box.clforge({subcommand});
    EXPECT_THAT(result, Exits(1));
    EXPECT_THAT(result.errors, HasSubstr(kernel + ":4:19: error: use of undeclared identifier"));
    EXPECT_EQ(result.output, "");
  }
}

TEST(Build, DoesOnlyWhatIsNeeded) {
  const ProjectBox box;
  const auto steps = [&] { return box.clforge({"build", "-v"}).errors; };
  const fs::path copy = box.folder() / "build/debug/vector_add.cl";
  ASSERT_THAT(steps(), HasSubstr("main.c"));
  EXPECT_THAT(steps(), HasSubstr("no work to do"));

  box.append(kernel, "// edited\n");
  EXPECT_THAT(steps(), AllOf(Not(HasSubstr("main.c")), Not(HasSubstr("Configuring"))));
  EXPECT_THAT(read_file(copy), HasSubstr("// edited"));
  fs::remove(copy);
  steps();
  EXPECT_TRUE(is_file(copy));

  box.write("kernels/more/new.cl", "kernel void k() {}\n");
  steps();
  EXPECT_TRUE(is_file(copy.parent_path() / "new.cl"));
  fs::remove(box.folder() / "kernels/more/new.cl");
  EXPECT_THAT(box.clforge({"build"}), Exits(0));
  EXPECT_FALSE(is_file(copy.parent_path() / "new.cl"));

  EXPECT_THAT(box.clforge({"build", "--clean"}), Exits(0));
  EXPECT_FALSE(is_file(copy.parent_path() / ProjectBox::program));
}

TEST(Build, GivesTheManifestsOptionsToEveryCommand) {
  const ProjectBox box;
  ASSERT_THAT(box.clforge({"build"}), Exits(0));
  box.write("my headers/version.h", "#if __OPENCL_C_VERSION__ != 300\n#error old\n#endif\n");
  box.edit(kernel, "a[i] + b[i];\n}", "ADD(a[i], b[i]);\n}\n#include <version.h>");
  box.edit("clforge.toml", "std = \"CL1.2\"",
           "std = \"CL3.0\"\ninclude = \"my headers\"\ndefine = \"ADD(x,y)=x + y\"");
  EXPECT_THAT(box.clforge({"check"}), Exits(0));
  EXPECT_THAT(box.clforge({"test", "--device", "builtin"}), Exits(0));
  EXPECT_THAT(box.clforge({"run", "--device", "builtin"}), Exits(0));

  box.edit("clforge.toml", "x + y", "x - y");
  EXPECT_THAT(box.clforge({"run", "--device", "builtin"}).errors, HasSubstr("is wrong"));
  box.edit("clforge.toml", "# profiles = [\"nvidia\", ", "profiles = [");
  box.append(kernel, "kernel void wide(global double* x) {}\n");
  EXPECT_THAT(box.clforge({"build"}).errors, HasSubstr("double"));
}

TEST(Build, FollowsPresetsCompilersAndAMove) {
  ProjectBox box;
  box.write("src/main.c", "int main(void) { return STATUS; }\n");
  box.edit("CMakePresets.json", "\"Release\"", R"("Release", "CMAKE_C_FLAGS": "-DSTATUS=3")");
  EXPECT_THAT(box.clforge({"run", "--release"}), Exits(3));
  box.edit("CMakePresets.json", "STATUS=3", "STATUS=4");
  EXPECT_THAT(box.clforge({"run", "--release"}), Exits(4));

  for (const int status : {5, 6}) {
    box.variables["CFLAGS"] = "-DSTATUS=" + std::to_string(status);
    EXPECT_THAT(box.clforge({"run"}), Exits(status));
  }

  const fs::path copy = box.home() / "copy";
  ASSERT_THAT(box.run({"cp", "-a", box.folder(), copy}), Exits(0));
  write_file(copy / "src/main.c", "int main(void) { return 9; }\n");
  EXPECT_THAT(run({{build_folder() / "bin/clforge", "run"}, copy / "kernels", box.variables}),
              Exits(9));
}

TEST(Build, UsesAnEnvironmentsToolchainHeadersAndDrivers) {
  const ProjectBox box;
  fs::create_directories(box.folder() / "vendor");
  fs::copy("/usr/include/CL", box.folder() / "vendor/CL");
  box.append("vendor/CL/cl.h", "#define FROM_VENDOR\n");
  box.append("src/main.c", "#if !defined FROM_VENDOR || !defined __clang__ || "
                           "CL_TARGET_OPENCL_VERSION != 200\n#error\n#endif\n");
  box.append("clforge.toml", "[env.board]\nheaders = \"vendor\"\napi = \"2.0\"\n"
                             "toolchain = { cc = \"clang-22\" }\ndrivers = \"" +
                                 oclgrind_library() + "\"\n");
  const RunResult ran = box.clforge({"run", "--env", "board", "--", "8"});
  EXPECT_THAT(ran, Exits(0));
  EXPECT_THAT(ran.output, HasSubstr("8 pairs correctly on Oclgrind"));
  EXPECT_TRUE(is_file(box.folder() / "build/board-debug" / ProjectBox::program));

  fs::remove(box.folder() / "vendor/CL/cl_version.h");
  for (int attempt = 0; attempt < 2; ++attempt)
    EXPECT_THAT(box.clforge({"build", "--env", "board"}).errors,
                HasSubstr("the environment `board` has no CL/cl_version.h"));
}

TEST(Run, ChoosesTheDevice) {
  const ProjectBox box;
  box.register_driver("oclgrind", oclgrind_library());
  for (const auto& [selector, name] :
       {std::pair("pocl", "pthread"), {"oclgrind", "Oclgrind"}, {"builtin", "built-in"}})
    EXPECT_THAT(box.clforge({"run", "--device", selector, "--", "8"}).output, HasSubstr(name));
  EXPECT_THAT(box.clforge({"run", "--device", "absent"}), Exits(2));
  EXPECT_THAT(box.clforge({"run", "--device", "pocl", "--sanitize"}), Exits(2));
}

TEST(Run, LoadsAnEnvironmentsLibrary) {
  const ProjectBox box;
  box.append("clforge.toml", "[env.direct]\nlibrary = \"" +
                                 (build_folder() / "lib/clforge/libclforge-device.so").string() +
                                 "\"\n");
  box.unregister_driver("pocl");
  const RunResult ran = box.clforge({"run", "--env", "direct"});
  EXPECT_THAT(ran, Exits(0));
  EXPECT_THAT(ran.output, HasSubstr("built-in device"));
  EXPECT_THAT(ran.errors, Not(HasSubstr("note:")));
}

TEST(Run, SanitizeNamesTheLineOfAKernelsFault) {
  const ProjectBox box;
  box.edit(kernel, "b[i];", "b[i + 1];");
  const RunResult result = box.clforge({"run", "--sanitize"});
  EXPECT_THAT(result, Exits(1));
  EXPECT_THAT(result.errors, testing::ContainsRegex(kernel + ":4:[^\n]*out-of-bounds"));
}

TEST(Run, BuildsAProgramThatIsNoPartOfAll) {
  const ProjectBox box;
  box.write("extra.c", "int main(void) { return 8; }\n");
  box.append("CMakeLists.txt", "add_executable(extra EXCLUDE_FROM_ALL extra.c)\n");
  EXPECT_THAT(box.clforge({"run", "--program", "extra"}), Exits(8));
}

TEST(Run, GivesTheProgramItsArgumentsInputAndEnding) {
  const ProjectBox box;
  box.write("src/main.c", R"(#include <signal.h>
#include <stdio.h>
int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) printf("<%s>", argv[i]);
  putchar(getchar());
  fflush(stdout);
  raise(SIGTERM);
})");
  const RunResult result = run(box.command({build_folder() / "bin/clforge", "run", "--",
                                            "--release", "a b", "", "[x,y]", "--", "$HOME"}),
                               {.input = "!"});
  EXPECT_EQ(result.output, "<--release><a b><><[x,y]><--><$HOME>!");
  EXPECT_EQ(result.status.signal, SIGTERM);
}

} // namespace
} // namespace clforge::test
