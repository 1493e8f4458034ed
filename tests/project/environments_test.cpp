#include "harness/sandbox.hpp"
#include "project/environment_table.hpp"
#include "project/environments.hpp"

#include <cstdlib>

namespace clforge::test {
namespace {

// Components with the names and the layout of the real ones, which tests/sdk builds.
constexpr const char* components = R"(
[sdk.opencl-headers]
path = "empty"
build = 'mkdir -p "$PREFIX/include/CL"'
[sdk.icd-loader]
path = "empty"
build = 'install -D /dev/null "$PREFIX/lib/libOpenCL.so"'
[sdk.driver]
path = "empty"
build = 'mkdir -p "$PREFIX/etc/OpenCL/vendors"'
)";

class Environments : public testing::Test {
protected:
  Environments() {
    ::setenv("XDG_DATA_HOME", box.variables["XDG_DATA_HOME"]->c_str(), 1);
    box.write("empty/file", "");
  }

  void write_manifest(const std::string& tables) {
    manifest = Manifest::read(box.write("clforge.toml", "format = 1\n" + tables));
  }

  std::string refusal(const std::string& keys) {
    write_manifest("[env.e]\n" + keys);
    return error_of([&] { find_environment(manifest, "e"); });
  }

  Sandbox box;
  std::optional<Manifest> manifest;
};

TEST_F(Environments, HostIsTheMachinesOwnAndReferenceNeedsAnSdk) {
  const Environment host = find_environment({}, "host");
  EXPECT_THAT(host.headers, IsEmpty());
  EXPECT_TRUE(host.library.empty());
  EXPECT_THAT(error_of([] { find_environment({}, "reference"); }),
              HasSubstr("run `clforge sdk install`"));
  EXPECT_THAT(error_of([] { require_component({}, "piglit"); }),
              HasSubstr("run `clforge sdk install piglit`"));
  EXPECT_THAT(error_of([] { find_environment({}, "refrence"); }),
              HasSubstr("did you mean `reference`?"));
}

TEST_F(Environments, PathsStartAtTheManifest) {
  box.write("vendor/include/CL/cl.h", "");
  const fs::path library = box.write("vendor/libGLES_mali.so", "");
  write_manifest(R"([env.phone]
    headers = "vendor/include"
    library = "vendor/libGLES_mali.so"
    api = "1.2"
    toolchain = { triple = "aarch64-linux-gnu", cc = "ndk/clang --target=a", cflags = "-O1 -g" }
    kernel-compiler = ["sh", "-c", "a b"]
    variables = { A = "1" }
    target = "local")");
  const Environment phone = find_environment(manifest, "phone");
  EXPECT_THAT(environment_names(manifest), ElementsAre("host", "reference", "phone"));
  EXPECT_THAT(phone.headers, ElementsAre(box.folder() / "vendor/include"));
  EXPECT_EQ(phone.library, library);
  EXPECT_EQ(phone.api, 120);
  EXPECT_THAT(phone.toolchain.c_compiler, ElementsAre(box.folder() / "ndk/clang", "--target=a"));
  EXPECT_THAT(phone.toolchain.cxx_compiler, ElementsAre("aarch64-linux-gnu-g++"));
  EXPECT_THAT(phone.toolchain.c_flags, ElementsAre("-O1", "-g"));
  EXPECT_THAT(phone.kernel_compiler, ElementsAre("sh", "-c", "a b"));
  EXPECT_EQ(phone.variables.at("A"), "1");
}

TEST_F(Environments, ComponentsStandForTheirParts) {
  write_manifest(std::string(components) + R"(
    [env.own]
    drivers = ["driver"]
    [env.board]
    toolchain = "aarch64-linux-gnu"
    headers = "opencl-headers"
    library = "icd-loader")");
  // The trial kernel cannot run through a loader that is an empty file.
  const RunResult install = box.clforge({"sdk", "update", "--offline"});
  ASSERT_THAT(install.output, HasSubstr("+ driver")) << install;

  const Environment reference = find_environment(manifest, "reference");
  EXPECT_THAT(reference.headers,
              ElementsAre(require_component(manifest, "opencl-headers") / "include"));
  EXPECT_EQ(reference.library, require_component(manifest, "icd-loader") / "lib/libOpenCL.so");
  EXPECT_THAT(reference.drivers, ElementsAre("builtin"));
  EXPECT_THAT(find_environment(manifest, "own").drivers,
              ElementsAre(require_component(manifest, "driver") / "etc/OpenCL/vendors"));
  // The host's loader must not stand in for another machine's.
  EXPECT_THAT(error_of([&] { find_environment(manifest, "board"); }),
              AllOf(HasSubstr("`icd-loader` is not installed"),
                    HasSubstr("clforge sdk install --env board")));
}

TEST_F(Environments, AToolchainFileIsReadByCMake) {
  box.write("arm.cmake",
            "set(CMAKE_SYSTEM_NAME Linux)\nset(tools aarch64-linux-gnu)\n"
            "set(CMAKE_C_COMPILER ${tools}-gcc)\nset(CMAKE_CXX_COMPILER ${tools}-g++)\n"
            "set(CMAKE_C_FLAGS_INIT \"-mcpu=cortex-a53 '-DA=b c'\")\n");
  write_manifest("[env.board]\ntoolchain = 'arm.cmake'");
  const Toolchain toolchain = find_environment(manifest, "board").toolchain;
  EXPECT_THAT(toolchain.c_compiler, ElementsAre(testing::EndsWith("/aarch64-linux-gnu-gcc")));
  EXPECT_THAT(toolchain.c_flags, ElementsAre("-mcpu=cortex-a53", "-DA=b c"));
  EXPECT_EQ(toolchain.triple, "aarch64-linux-gnu");
}

TEST_F(Environments, AFaultyTableIsExplainedAtItsLine) {
  EXPECT_THAT(refusal("header = 'x'"), HasSubstr("did you mean `headers`?"));
  EXPECT_THAT(refusal("headers = 'empty'"), HasSubstr("holds no folder `CL`"));
  EXPECT_THAT(refusal("library = 'none.so'"), HasSubstr("none.so` does not exist"));
  EXPECT_THAT(refusal("library = 'empty'"), HasSubstr("names a folder"));
  EXPECT_THAT(refusal("api = '2.5'"), HasSubstr("clforge.toml:3: `2.5` is no version"));
  EXPECT_THAT(refusal("toolchain = 'none'"), HasSubstr("cannot find the toolchain `none`"));
  EXPECT_THAT(refusal("kernel-compiler = 'none'"), HasSubstr("cannot find the program"));
  EXPECT_THAT(refusal("target = 'board'"), HasSubstr("ssh:HOST"));
  EXPECT_THAT(refusal("drivers = 'pocl'"), HasSubstr("run `clforge sdk install pocl`"));
}

} // namespace
} // namespace clforge::test
