// The built-in recipes on upstream's real sources. scripts/verify-recipes has the slow ones.

#include "sdk/sdk_box.hpp"

namespace clforge::test {
namespace {

std::string archive(const std::string& name) {
  const RunResult result = run({{source_folder() / "scripts/upstream-archive", name}});
  EXPECT_THAT(result, Exits(0));
  return std::string(trim(result.output));
}

std::string source_option(const std::string& name) {
  return "--source=" + name + "=" + archive(name);
}

// Adds an archive's content to a repository of the mirror, under upstream's tag.
void publish(const SdkBox& box, const std::string& name, const std::string& repository,
             const std::string& tag) {
  const std::string folder = shell_quote((box.mirror() / repository).native());
  box.shell("mkdir -p " + folder + "; cd " + folder + "; git init -q; rm -rf ./*; tar xf " +
            shell_quote(archive(name)) + " --strip-components=1; git add -Af; " +
            "git commit -qm release; git tag -a -m release " + tag);
}

// Whether the compiler, run in the SDK, sees an extension that the headers gained in 2025.
bool has_2025_headers(const SdkBox& box) {
  const fs::path probe = box.write("probe.c", "#include <CL/cl_ext.h>\n");
  const std::string text =
      box.sdk_ok({"exec", "--", "cc", "-E", "-dD", "-DCL_TARGET_OPENCL_VERSION=300", probe});
  EXPECT_THAT(text, Not(HasSubstr("/usr/include/CL/")));
  return contains(text, "cl_khr_spirv_queries");
}

const auto dependants_of_headers =
    ElementsAre("clinfo", "icd-loader", "opencl-clhpp", "opencl-headers");

TEST(Upstream, ArchivesInstallAndMoveFrom2024To2025) {
  SdkBox box;
  box.variables["XDG_DATA_HOME"] = box.folder() / "data"; // With a space and an accent.
  const RunResult first = box.sdk(
      {"install", "--offline", "--source=opencl-headers=" + archive("opencl-headers-2024"),
       source_option("opencl-clhpp"), source_option("icd-loader"), source_option("clinfo")});
  ASSERT_THAT(built_by(first), dependants_of_headers);
  EXPECT_THAT(first.errors, HasSubstr("Ran a kernel through the SDK's loader on "));
  EXPECT_THAT(box.sdk_ok({"exec", "--", "clinfo"}), HasSubstr("Khronos OpenCL ICD Loader"));
  EXPECT_FALSE(has_2025_headers(box));
  box.sdk_ok({"install", "spirv-headers", source_option("spirv-headers")});
  EXPECT_THAT(built_by(box.sdk({"install"})), IsEmpty());

  const std::string build_client =
      "cmake -G Ninja -B client --toolchain \"$(clforge sdk toolchain)\" -S " +
      shell_quote((source_folder() / "tests/sdk/client").native()) + " >&2\n";
  const std::string old_client = box.shell(build_client + "ninja -C client >&2; client/client");
  EXPECT_THAT(old_client, HasSubstr("42 through " + (box.folder() / "data").string()));

  EXPECT_THAT(built_by(box.sdk({"update", source_option("opencl-headers")})),
              dependants_of_headers);
  EXPECT_TRUE(has_2025_headers(box));
  EXPECT_NE(box.shell("ninja -C client >&2; client/client"), old_client);

  box.sdk_ok({"rollback"});
  EXPECT_FALSE(has_2025_headers(box));
  EXPECT_EQ(box.shell("ninja -C client >&2; client/client"), old_client);
  EXPECT_THAT(built_by(box.sdk({"install"})), IsEmpty());
}

TEST(Upstream, RepositoriesInstallAndFollowTheirTags) {
  const SdkBox box;
  publish(box, "opencl-headers-2024", "KhronosGroup/OpenCL-Headers.git", "v2024.10.24");
  publish(box, "opencl-clhpp", "KhronosGroup/OpenCL-CLHPP.git", "v2025.07.22");
  publish(box, "icd-loader", "KhronosGroup/OpenCL-ICD-Loader.git", "v2025.07.22");
  publish(box, "clinfo", "Oblomov/clinfo.git", "3.0.25.02.14");
  publish(box, "spirv-headers", "KhronosGroup/SPIRV-Headers.git", "vulkan-sdk-1.4.309.0");
  box.manifest("[sdk.opencl-headers]\ntag = 'v2024.10.24'\nfollow = 'v#.#.#'\n"
               "[sdk.spirv-headers]\n");
  ASSERT_THAT(built_by(box.sdk({"install"})), testing::SizeIs(5));

  publish(box, "opencl-headers", "KhronosGroup/OpenCL-Headers.git", "v2025.07.22");
  EXPECT_THAT(built_by(box.sdk({"install"})), IsEmpty());
  EXPECT_FALSE(has_2025_headers(box));

  const RunResult update = box.sdk({"update"});
  EXPECT_THAT(built_by(update), dependants_of_headers);
  EXPECT_THAT(update.output,
              AllOf(testing::ContainsRegex("opencl-headers v2024.10.24 .* -> v2025.07.22"),
                    Not(HasSubstr("spirv-headers"))));
  EXPECT_TRUE(has_2025_headers(box));
  box.write("use.cpp", "#define CL_HPP_TARGET_OPENCL_VERSION 300\n#include <CL/opencl.hpp>\n");
  EXPECT_THAT(box.shell("clforge sdk exec -- c++ -M use.cpp"), Not(HasSubstr("/usr/include/CL/")));

  // A clone of the project gets the same versions, from the store alone.
  fs::remove_all(box.mirror());
  EXPECT_THAT(box.shell("mkdir clone; cp clforge.* clone; cd clone\n"
                        "clforge sdk install --locked --offline 2>&1"),
              AllOf(HasSubstr("5 components, 0 built"), HasSubstr("+ opencl-headers v2025.07.22")));
}

TEST(Upstream, CrossBuildsForAnEnvironmentsToolchain) {
  const SdkBox box;
  box.write("arm.cmake", "set(CMAKE_SYSTEM_NAME Linux)\nset(CMAKE_SYSTEM_PROCESSOR aarch64)\n"
                         "set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)\n"
                         "set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)\n"
                         "set(CMAKE_FIND_ROOT_PATH /usr/aarch64-linux-gnu)\n"
                         "set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)\n");
  box.manifest("[env.board]\ntoolchain = 'arm.cmake'\n");
  box.sdk_ok({"install", "--env", "board", "clinfo", source_option("opencl-headers"),
              source_option("icd-loader"), source_option("clinfo")});
  box.shell("cmake -G Ninja -B client --toolchain \"$(clforge sdk toolchain --env board)\" -S " +
            shell_quote((source_folder() / "tests/sdk/client").native()) + "; ninja -C client");
  EXPECT_EQ(box.shell("eval \"$(clforge sdk env --env board)\"\n"
                      "readelf -h client/client \"$CLFORGE_SDK/bin/clinfo\" "
                      "\"$CLFORGE_SDK/lib/libOpenCL.so\" | grep -c AArch64"),
            "3");
  EXPECT_THAT(box.sdk({"exec", "--", "true"}).errors, HasSubstr("SDK is not installed"));
}

} // namespace
} // namespace clforge::test
