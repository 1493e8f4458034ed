#include "base/text.hpp"
#include "harness/drivers.hpp"

namespace clforge::test {
namespace {

class Consumer : public testing::Test {
protected:
  Consumer() { fs::copy(source_folder() / "tests/program/consumer", box.folder()); }

  void build(const std::vector<std::string>& settings) const {
    std::vector<std::string> configure = {"cmake", "-G", "Ninja", "-B", "out"};
    configure.insert(configure.end(), settings.begin(), settings.end());
    ASSERT_THAT(box.run(configure), Exits(0));
    ASSERT_THAT(box.run({"cmake", "--build", "out"}), Exits(0));
  }

  // From a folder that holds no kernel.
  void expect_works(const std::string& program) const {
    const RunResult result = run({{box.folder() / program}, "/", box.variables});
    EXPECT_THAT(result, Exits(0));
    EXPECT_THAT(result.output, AllOf(testing::StartsWith("42\n"), HasSubstr("answer.cl:1:")));
  }

  DriverSandbox box;
};

TEST_F(Consumer, BuildsAgainstAnInstalledCopyThatWasMoved) {
  const fs::path prefix = box.home() / "moved";
  ASSERT_THAT(box.run({"cmake", "--install", build_folder(), "--prefix", box.home() / "first"}),
              Exits(0));
  fs::rename(box.home() / "first", prefix);
  build({"-DCMAKE_PREFIX_PATH=" + prefix.string()});
  expect_works("out/in_c");
  expect_works("out/in_cpp");
  EXPECT_THAT(
      box.run({prefix / "bin/clforge", "test", source_folder() / "examples/kernel/saxpy.cl"}),
      Exits(0));

  box.variables["PKG_CONFIG_PATH"] = prefix / "lib/pkgconfig";
  box.variables["LD_LIBRARY_PATH"] = prefix / "lib";
  box.variables["CLFORGE_KERNEL_PATH"] = "/nowhere:" + box.folder().string();
  ASSERT_THAT(
      box.run({"sh", "-c",
               "mkdir far && cc main.c -o far/plain $(pkg-config --cflags --libs clforge)"}),
      Exits(0));
  expect_works("far/plain");
}

TEST_F(Consumer, BuildsFromAGitUrlWithoutTheCommandsDependencies) {
  // A repository of the working tree, so that what is not yet committed is tested too.
  const fs::path repository = box.home() / "repository";
  fs::create_directory(repository);
  for (const char* part : {"CMakeLists.txt", "cmake", "include", "src"})
    fs::copy(source_folder() / part, repository / part, fs::copy_options::recursive);
  ASSERT_THAT(run({{"sh", "-c",
                    "git init -qb main && git add . && git -c user.name=test -c "
                    "user.email=test@example.com commit -qm test"},
                   repository}),
              Exits(0));

  std::vector<std::string> settings = {"-DFROM_GIT=file://" + repository.string()};
  for (const std::string package :
       {"CLI11", "fmt", "nlohmann_json", "pugixml", "tomlplusplus", "ZLIB"})
    settings.push_back("-DCMAKE_DISABLE_FIND_PACKAGE_" + package + "=ON");
  build(settings);
  EXPECT_THAT(read_file(box.folder() / "out/CMakeCache.txt"), Not(HasSubstr("LLVM")));
  expect_works("out/in_c");
  expect_works("out/in_cpp");
}

TEST(Library, ExportsOnlyItsOwnSymbolsAndNeverPrintsOrExits) {
  const fs::path library = build_folder() / "lib/libclforge.so";
  const std::string defined = run({{"nm", "-DCj", "--defined-only", library}}).output;
  EXPECT_THAT(split(trim(defined), '\n'),
              testing::Each(testing::ContainsRegex(
                  "^(.* for )?clforge(_program_|_error_|::(Program|Error|BuildError))")));
  EXPECT_THAT(
      run({{"nm", "-DCj", "--undefined-only", library}}).output,
      AllOf(HasSubstr("clBuildProgram"),
            Not(testing::ContainsRegex(
                "\n(_?exit|f?puts|f?printf|stdout|stderr|std::c(out|err)|pthread_create)@"))));
}

} // namespace
} // namespace clforge::test
