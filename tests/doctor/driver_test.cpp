// Causes in a driver's library, and in the devices that it lists.

#include "base/text.hpp"
#include "doctor/stage.hpp"

namespace clforge::test {
namespace {

using testing::Contains;

const std::string register_own = "\necho $PWD/lib/own.so >$vendors/own.icd";

// Mesa is unpacked and not installed, which would register it for every other test.
std::string mesa() {
  std::string script;
  for (const char* package : {"mesa-opencl-icd", "libllvmspirvlib15", "libclc-15"}) {
    const RunResult unpacked = run({{"bash", "-c", "source \"$0\" && unpacked_package \"$1\"",
                                     source_folder() / "scripts/lib/setup.sh", package}});
    if (!unpacked.ok())
      throw Error("cannot unpack " + in_quotes(package)).because(unpacked.errors);
    script += "cp -rs " + shell_quote(trim(unpacked.output)) + "/usr ~\n";
  }
  return script + R"(
    export LD_LIBRARY_PATH=$HOME$libraries; rm $LD_LIBRARY_PATH/libMesaOpenCL*
    hide $libraries libpocl.so.2; rm $vendors/*; echo libRusticlOpenCL.so.1 >$vendors/rusticl.icd
  )";
}

TEST(Library, Gone) {
  Stage().expect_cure("echo libgone.so >$vendors/gone.icd", "missing-library");
}

TEST(Library, ReplacedByAnotherVersion) {
  Stage().expect_cure("echo libpocl.so.2.0.1 >$vendors/pocl.icd", "missing-library");
}

TEST(Library, ForAnotherArchitecture) {
  const Visit visit = Stage().expect_cure(
      "mkdir lib; echo 'int x;' | aarch64-linux-gnu-gcc -shared -x c - -o lib/own.so" +
          register_own,
      "wrong-architecture");
  EXPECT_THAT(visit.text, HasSubstr("64-bit AArch64"));
}

TEST(Library, ForThirtyTwoBitProgramsBesideOneThatWorks) {
  Stage().expect_cure("library lib/own.so 'int x;' -m32 -nostdlib" + register_own,
                      "wrong-architecture", "warning");
}

TEST(Library, LacksADependency) {
  const std::string script = R"(
    library lib/libneeded.so 'int x;'
    library lib/own.so 'void* clGetExtensionFunctionAddress() { return 0; }' \
      -Llib -Wl,--no-as-needed -lneeded)" +
                             register_own;
  EXPECT_THAT(Stage().expect_cure(script, "missing-dependency").text,
              HasSubstr("export LD_LIBRARY_PATH="));
  EXPECT_THAT(Stage().expect_cure(script + "; rm lib/libneeded.so", "missing-dependency").text,
              HasSubstr("needs `libneeded.so`"));
}

TEST(Library, GetsAnOldDependency) {
  const Visit visit = Stage().visit(
      "library lib/own.so 'extern int newer; int f() { return newer; }'" + register_own);
  EXPECT_THAT(visit.causes, ElementsAre("error: missing-dependency"));
  EXPECT_THAT(visit.text, HasSubstr("undefined symbol: newer"));
}

TEST(Library, IsNoDriverOrCannotBeRead) {
  Stage().expect_cure("echo libm.so.6 >$vendors/own.icd", "not-a-driver");
  Stage().expect_cure("mkdir lib; echo text >lib/own.so" + register_own, "not-a-driver");
  Stage().expect_cure("idle_driver own.so; chmod 0 vendor/own.so", "unreadable-library");
}

TEST(Driver, Crashes) {
  const Visit visit =
      Stage().expect_cure(Stage::faulty("abort-at-load") + Stage::oclgrind(), "crash");
  EXPECT_THAT(visit.text, HasSubstr("SIGABRT"));
  EXPECT_FALSE(visit.programs_see_device);
}

TEST(Driver, Hangs) {
  const auto visits =
      Stage().play(Stage::faulty("hang-at-load") + "CLINFO_LIMIT=0.1 doctor --timeout 2");
  EXPECT_THAT(visits.at(0).causes, Contains("error: hang"));
}

TEST(Driver, CrashesOnlyBesideAnother) {
  const Visit visit = Stage().expect_cure(Stage::oclgrind() + R"(
    idle_driver innocent.so
    library lib/own.so "#include <dlfcn.h>
      void* clGetExtensionFunctionAddress() {
        if (dlopen(\"$pocl\", RTLD_LAZY | RTLD_NOLOAD)) __builtin_trap();
        return 0;
      }")" + register_own,
                                          "clash");
  EXPECT_THAT(visit.text, HasSubstr("the drivers `own.icd` and `pocl.icd`"));
  EXPECT_FALSE(visit.programs_see_device);
}

TEST(Driver, TheFirstPlatformIsEmpty) {
  // Unsorted, platforms come in the order in which the folder lists their files.
  const auto visits = Stage().play(Stage::faulty("no-device") + Stage::oclgrind() + R"sh(
    export OCL_ICD_PLATFORM_SORT=none
    next=0; mapfile -t drivers < <(cat $vendors/{faulty,oclgrind}.icd)
    for file in $(ls -U $vendors); do echo "${drivers[next++]}" >$vendors/$file; done
    doctor; mend empty-first-platform; doctor)sh");
  EXPECT_THAT(visits.at(0).causes, ElementsAre("warning: empty-first-platform"));
  EXPECT_THAT(visits.at(1).causes, IsEmpty());
}

TEST(Driver, NoneHasADevice) {
  const Visit visit = Stage().visit(Stage::faulty("no-device"));
  EXPECT_EQ(visit.status, 1);
  EXPECT_THAT(visit.causes, ElementsAre("error: no-device"));
}

TEST(Driver, RusticlIsNotEnabledOrLacksLibclc) {
  const Visit visit =
      Stage().expect_cure(mesa() + "mount --bind ~/usr/lib/clc /usr/lib/clc", "rusticl-disabled");
  EXPECT_FALSE(visit.programs_see_device);
  EXPECT_THAT(Stage().visit(mesa() + "mount -t tmpfs stage /usr/lib/clc").causes,
              ElementsAre("error: missing-dependency"));
}

TEST(Driver, PoclHasNoCacheOrNoSuchDevice) {
  EXPECT_FALSE(Stage()
                   .expect_cure("export POCL_CACHE_DIR=/proc/none TMPDIR=$HOME", "pocl-cache")
                   .programs_see_device);
  Stage().expect_cure("export POCL_DEVICES=absent", "pocl-devices");
}

TEST(Device, ComputesWrongly) {
  const Visit visit =
      Stage().expect_cure(Stage::faulty("wrong-results") + Stage::oclgrind(), "wrong-result");
  EXPECT_THAT(visit.text, HasSubstr("1 of 64 values"));
}

TEST(Device, CannotRun) {
  const Visit visit =
      Stage().expect_cure(Stage::faulty("refuse-launches") + Stage::oclgrind(), "cannot-run");
  EXPECT_THAT(visit.text, HasSubstr("CL_OUT_OF_RESOURCES"));
}

TEST(Device, TheBuiltInOneIsGoneOrDamaged) {
  const auto visits = Stage().play(R"(
    folder=$(dirname "$CLFORGE")/../lib/clforge
    echo damaged >device; mount --bind device "$folder/libclforge-device.so"; doctor
    mount -t tmpfs stage "$folder"; doctor)");
  for (const Visit& visit : {visits.at(0), visits.at(1)}) {
    EXPECT_EQ(visit.status, 0);
    EXPECT_THAT(visit.causes, ElementsAre("warning: no-builtin-device"));
    EXPECT_THAT(visit.text, HasSubstr("libclforge-device.so"));
  }
}

TEST(Device, CannotCompile) {
  EXPECT_THAT(Stage().visit(Stage::faulty("no-compiler")).causes,
              ElementsAre("error: cannot-compile"));
  EXPECT_THAT(Stage().visit("export POCL_EXTRA_BUILD_FLAGS=-Dvalues=1").causes,
              ElementsAre("error: cannot-compile"));
}

TEST(Device, AWarmCacheDoesNotHideThatPoclLacksALinker) {
  const auto visits = Stage().play("doctor; hide /usr/bin ld; doctor");
  EXPECT_THAT(visits.at(0).causes, IsEmpty());
  EXPECT_THAT(visits.at(1).chain, Contains(testing::StartsWith("broken device")));
  EXPECT_THAT(visits.at(1).text, HasSubstr("PoCL links each kernel with `ld`"));
}

} // namespace
} // namespace clforge::test
