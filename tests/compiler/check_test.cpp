#include "base/text.hpp"
#include "compiler/findings.hpp"
#include "compiler/profiles.hpp"
#include "testing/discovery.hpp"
#include "testing/schedule.hpp"

#include <fcntl.h>

#include <thread>

namespace clforge::test {
namespace {

using testing::SizeIs;

constexpr const char* good = "kernel void k(global int* out) {\n  *out = 1;\n}\n";
constexpr const char* bad = "kernel void k(global int* out) {\n  *out = 1\n}\n";

TEST(Check, ShowsACaretAndAFix) {
  const Sandbox sandbox;
  sandbox.write("k.cl", bad);
  const RunResult result = sandbox.clforge({"check", "k.cl"});
  EXPECT_THAT(result, Exits(1));
  EXPECT_EQ(result.output, "k.cl:2:11: error: expected ';' after expression [compile-error]\n"
                           "    2 |   *out = 1\n"
                           "      |           ^\n"
                           "  fix: insert `;` at 2:11\n");
  EXPECT_EQ(result.errors, "checked 1 file: 1 error, 0 warnings\n");
}

TEST(Check, TakesAnyNameAndAnyWayOfSaving) {
  const Sandbox sandbox;
  sandbox.write("é dir/k.cl.c", "\xEF\xBB\xBF#include \"h.h\"\r\nkernel void k() {\r\n f(1); }");
  sandbox.write("é dir/h.h", "\xEF\xBB\xBFvoid f(void) {}\r\n");
  const auto findings = check(sandbox, {"é dir/k.cl.c"});
  ASSERT_THAT(summary(findings), ElementsAre("3 compile-error"));
  EXPECT_EQ(findings[0].related.at(0).location.text(), "é dir/h.h:1:6");
}

TEST(Check, ReadsFoldersPatternsAndStandardInput) {
  const Sandbox sandbox;
  for (const char* name : {"a/x.cl", "a/b/y.CL", "a/.hidden/z.cl", "a/out/z.cl", "a/notes.txt"})
    sandbox.write(name, bad);
  sandbox.write("a/out/CMakeCache.txt", "");
  EXPECT_THAT(check(sandbox, {"a", "a/x.cl"}), SizeIs(2));
  EXPECT_THAT(check(sandbox, {"**/*.txt"}), SizeIs(1));
  const RunResult piped =
      run(sandbox.command({build_folder() / "bin/clforge", "check", "-"}), {.input = bad});
  EXPECT_THAT(piped.output, HasSubstr("<stdin>:2:11: error"));
}

TEST(Check, FollowsLinksToFoldersOnce) {
  const Sandbox sandbox;
  sandbox.write("kernels/good.cl", good);
  sandbox.write("shared/bad.cl", bad);
  fs::create_directory_symlink("../shared", sandbox.folder() / "kernels/link");
  fs::create_directory_symlink(".", sandbox.folder() / "kernels/loop");
  for (const char* input : {"kernels", "kernels/**/*.cl", "k*/*/*.cl"})
    EXPECT_THAT(check(sandbox, {input}), SizeIs(1)) << input;
}

TEST(Check, GoesOnAfterAMissingFileAndExitsWith2) {
  const Sandbox sandbox;
  sandbox.write("k.cl", bad);
  const RunResult result = sandbox.clforge({"check", "absent.cl", "k.cl"});
  EXPECT_THAT(result, Exits(2));
  EXPECT_THAT(result.errors, HasSubstr("cannot read `absent.cl`"));
  EXPECT_THAT(result.output, HasSubstr("k.cl:2:11"));
  EXPECT_THAT(sandbox.clforge({"check"}), Exits(2));
}

TEST(Check, UsesTheProjectsSettings) {
  const Sandbox sandbox;
  sandbox.write("clforge.toml", "format = 1\n[kernels]\nfiles = ['k/*.cl']\nstd = 'CL3.0'\n"
                                "include = ['inc']\ndefine = ['N=3']\nprofiles = ['embedded']\n");
  sandbox.write("inc/h.h", "#if N == 3 && __OPENCL_C_VERSION__ == 300 && __EMBEDDED_PROFILE__\n"
                           "#warning all four\n#endif\n");
  sandbox.write("k/a.cl", "#include <h.h>\n");
  sandbox.write("other.cl", bad);
  EXPECT_THAT(summary(check(sandbox, {})), ElementsAre("2 #warnings"));
  EXPECT_THAT(check(sandbox, {"--profile", "full"}), IsEmpty());
}

TEST(Check, TakesTheOptionsOfClBuildProgram) {
  const Sandbox sandbox;
  sandbox.write("k.cl", "#if __FAST_RELAXED_MATH__ && SUM == 3\n#warning both\n#endif\n");
  EXPECT_THAT(
      summary(check(sandbox, {"k.cl", "--options", "-cl-fast-relaxed-math -DSUM=\"1 + 2\""})),
      ElementsAre("2 #warnings"));
  EXPECT_THAT(sandbox.clforge({"check", "k.cl", "-cl-fast-relaxed-math", "-DSUM=3", "-Werror"}),
              Exits(1));
  const RunResult refused = sandbox.clforge({"check", "k.cl", "--options=-load x.so"});
  EXPECT_THAT(refused, Exits(2));
  EXPECT_THAT(refused.errors, HasSubstr("`-load` is not an option of clBuildProgram"));
}

TEST(Check, KnowsEachVersionOfTheLanguage) {
  const Sandbox sandbox;
  sandbox.write("k.cl", good);
  for (const char* name : {"CL1.0", "1.1", "cl1.2", "CL2.0", "CL3.0", "CLC++1.0", "CLC++2021"})
    EXPECT_THAT(check(sandbox, {"k.cl", "--std", name}), IsEmpty()) << name;
  EXPECT_THAT(check(sandbox, {"k.cl", "--std", "CL2.0", "--profile", "nvidia"}).at(0).message,
              HasSubstr("does not support CL2.0"));
}

TEST(Check, JoinsOrLinksAProgramOfSeveralFiles) {
  const Sandbox sandbox;
  sandbox.write("helper.cl", "int twice(int x) { return 2 * x; }\n");
  sandbox.write("again.cl", "\nint twice(int x) { return x + x; }\n");
  sandbox.write("joined.cl", "kernel void k(global int* o) { *o = twice(1); }\n");
  sandbox.write("linked.cl", "int twice(int);\nkernel void k(global int* o) { *o = twice(1); }\n");
  EXPECT_THAT(check(sandbox, {"--join", "helper.cl", "joined.cl"}), IsEmpty());
  EXPECT_EQ(check(sandbox, {"--join", "joined.cl", "helper.cl"}).at(0).location.file, "joined.cl");
  EXPECT_THAT(check(sandbox, {"--link", "linked.cl", "helper.cl"}), IsEmpty());
  EXPECT_THAT(check(sandbox, {"linked.cl", "helper.cl"}).at(0).message,
              HasSubstr("does not define"));
  EXPECT_THAT(check(sandbox, {"--link", "helper.cl", "again.cl"}).at(0).message,
              HasSubstr("defined in two files"));
}

TEST(Profiles, SayWhichOnesRefuse) {
  const Sandbox sandbox;
  sandbox.write("k.cl", "kernel void k(global double* out) {}\n");
  const RunResult result = sandbox.clforge(
      {"check", "k.cl", "--profile", "full", "--profile", "nvidia", "--profile", "embedded"});
  EXPECT_THAT(result, Exits(1));
  EXPECT_THAT(result.output, HasSubstr("profiles: full, embedded\n"));
  EXPECT_THAT(result.errors, HasSubstr("refused by: full, embedded\n"));
}

TEST(Profiles, AllAcceptAPlainKernel) {
  const Sandbox sandbox;
  sandbox.write("k.cl", good);
  ASSERT_THAT(compiler::profile_names(), testing::IsSupersetOf({"full", "nvidia", "pocl-3"}));
  for (const std::string& name : compiler::profile_names())
    for (const char* version : {"CL1.2", "CL3.0"})
      EXPECT_THAT(check(sandbox, {"k.cl", "--profile", name, "--std", version}), IsEmpty()) << name;
}

TEST(Profiles, ComeFromTheOutputOfDevices) {
  const Sandbox sandbox;
  sandbox.write("mine.json", sandbox.clforge({"devices", "--json"}).output);
  sandbox.write("k.cl", "#ifdef cl_khr_spir\n#warning only a real driver has this\n#endif\n");
  EXPECT_THAT(check(sandbox, {"k.cl", "--profile", "mine.json"}), SizeIs(1));
  for (const char* text : {"[]", "{}", R"({"devices": []})", R"({"devices": [{"info": {}}]})"})
    EXPECT_THAT(error_of([&] { compiler::load_profiles(sandbox.write("bad.json", text)); }),
                HasSubstr("as a device profile"));
  EXPECT_THAT(error_of([] { compiler::load_profiles("nvidea"); }), HasSubstr("`nvidia`"));
}

TEST(CheckCache, FollowsContentAndNewHeaders) {
  const Sandbox sandbox;
  sandbox.write("k.cl", "#include <h.h>\n");
  const fs::path header = sandbox.write("late/h.h", good);
  const std::vector<std::string> arguments = {"k.cl", "-Iearly", "-Ilate"};
  EXPECT_THAT(check(sandbox, arguments), IsEmpty());

  const auto time = fs::last_write_time(header);
  sandbox.write("late/h.h", replace_all(good, ";", " "));
  fs::last_write_time(header, time);
  EXPECT_THAT(check(sandbox, arguments), SizeIs(1));

  sandbox.write("early/h.h", good);
  EXPECT_THAT(check(sandbox, arguments), IsEmpty());
}

TEST(CheckCache, SeesAHeaderInThePlaceOfAFolder) {
  const Sandbox sandbox;
  sandbox.write("k.cl", "#include <shapes>\n");
  sandbox.write("late/shapes", good);
  fs::create_directories(sandbox.folder() / "early/shapes");
  const std::vector<std::string> arguments = {"k.cl", "-Iearly", "-Ilate"};
  EXPECT_THAT(check(sandbox, arguments), IsEmpty());
  fs::remove(sandbox.folder() / "early/shapes");
  sandbox.write("early/shapes", bad);
  EXPECT_THAT(check(sandbox, arguments), SizeIs(1));
}

TEST(CheckCache, IsUsedAndSurvivesDamage) {
  const Sandbox sandbox;
  sandbox.write("k.cl", bad);
  const fs::path folder = sandbox.home() / "cache/clforge/checks";
  const std::string expected = sandbox.clforge({"check", "k.cl", "--no-cache"}).output;
  EXPECT_FALSE(fs::exists(folder));
  sandbox.clforge({"check", "k.cl"});
  const fs::path entry = fs::directory_iterator(folder)->path();
  fs::last_write_time(entry, {});
  EXPECT_EQ(sandbox.clforge({"check", "k.cl"}).output, expected);
  EXPECT_TRUE(fs::last_write_time(entry) == fs::file_time_type()) << "it was checked again";
  fs::resize_file(entry, fs::file_size(entry) / 2);
  EXPECT_EQ(sandbox.clforge({"check", "k.cl"}).output, expected);
}

TEST(Check, WatchesHeadersAndNewFiles) {
  const Sandbox sandbox;
  sandbox.write("k.cl", "#include \"h.h\"\n");
  sandbox.write("h.h", good);
  const fs::path log = sandbox.home() / "log";
  const Descriptor output(::open(log.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  const Process watcher(sandbox.command({build_folder() / "bin/clforge", "check", ".", "--watch"}),
                        {.output = output.get(), .errors = output.get()});
  const auto says = [&](const char* text) {
    for (int i = 0; i < 3000 && !contains(read_file(log), text); ++i)
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    return contains(read_file(log), text);
  };
  ASSERT_TRUE(says("1 file: 0 errors"));
  sandbox.write("h.h", bad);
  ASSERT_TRUE(says("1 file: 1 error"));
  sandbox.write("new.cl", good);
  ASSERT_TRUE(says("2 files: 1 error"));
}

TEST(CompileTests, NeedNoDevice) {
  Sandbox sandbox;
  sandbox.variables["OCL_ICD_VENDORS"] = sandbox.folder();
  const auto result_of = [&](const std::string& config) {
    sandbox.write("t.cl", "/*!\n[config]\nkind: compile\n" + config +
                              "\n!*/\nkernel void k(global TYPE* secret) {}\n");
    return sandbox.clforge({"test", "t.cl"});
  };
  EXPECT_THAT(result_of("build_options: -DTYPE=double"), Exits(0));
  EXPECT_THAT(result_of("build_options: -DTYPE=double\nprofile: nvidia\nprofile: full").output,
              HasSubstr("for profile `full`"));
  EXPECT_THAT(result_of("expect_error: unknown type name"), Exits(0));
  EXPECT_THAT(result_of("expect_error: secret"), Exits(1));
  EXPECT_THAT(result_of("build_options: -DTYPE=int\nexpect_build_fail: true"), Exits(1));
  EXPECT_THAT(result_of("[test]\nname: a").output, HasSubstr("can have no `[test]`"));
}

struct Deaf : runner::RunListener {
  void run_started(std::size_t) override {}
  void group_started(const std::string&) override {}
  void test_ended(const runner::Result&) override {}
  void group_ended(std::span<const runner::Result>) override {}
};

TEST(CompileTests, UseTheEnvironmentsOfflineCompiler) {
  const Sandbox sandbox;
  sandbox.write("h.h", "#ifdef __SPIR__\n#error from Clang itself\n#endif\n");
  sandbox.write("a.cl", "/*!\n[config]\nkind: compile\nexpect_error: from Clang itself\n!*/\n"
                        "#include \"h.h\"\n");
  sandbox.write("b.program_test", "[config]\nkind: compile\nbuild_options: -U__SPIR__\n"
                                  "[program source]\n#include \"h.h\"\n");
  const auto groups = runner::discover_tests({sandbox.folder()});
  Deaf listener;
  const Environment environment = {
      .kernel_compiler = {"clang-22", "-target", "spir", "-fsyntax-only"}};
  const runner::Run run =
      runner::run_tests(runner::select_tests(groups, {}), {{environment}}, listener);
  ASSERT_THAT(run.results, SizeIs(2));
  for (const runner::Result& result : run.results)
    EXPECT_STREQ(runner::status_name(result.status), "pass") << result.message;
}

} // namespace
} // namespace clforge::test
