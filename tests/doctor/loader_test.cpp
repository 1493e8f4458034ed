// The report on a sound machine, and causes in the loader and the toolchain.

#include "base/text.hpp"
#include "doctor/loader.hpp"
#include "doctor/stage.hpp"

namespace clforge::test {
namespace {

using testing::Contains;
using testing::EndsWith;
using testing::StartsWith;

const std::string compile_program = R"(
  echo 'int clGetPlatformIDs(); int main() { return clGetPlatformIDs(0, 0, 0); }' >main.c
)";

TEST(Report, ASoundMachineGetsAShortOne) {
  const Stage stage;
  const Visit visit = stage.visit("$CLFORGE doctor >~/text 2>~/errors");
  EXPECT_EQ(visit.status, 0);
  EXPECT_THAT(visit.causes, IsEmpty());
  EXPECT_THAT(visit.chain,
              ElementsAre(AllOf(StartsWith("ok loader /usr/lib/"), EndsWith("ocl-icd")),
                          StartsWith("ok driver pocl.icd: libpocl"),
                          AllOf(StartsWith("ok device"), EndsWith("built and ran a kernel")),
                          StartsWith("ok device clforge built-in"),
                          StartsWith("ok headers /usr/include/CL/cl.h"),
                          StartsWith("ok compiler")));
  const std::string text = read_file(stage.home() / "text");
  EXPECT_EQ(split(trim(text), '\n').size(), visit.chain.size() + 1);
  EXPECT_THAT(text, EndsWith("OpenCL works.\n"));
  EXPECT_THAT(read_file(stage.home() / "errors"), IsEmpty());
}

TEST(Loader, WithoutOneTheDriversAreStillExamined) {
  const Visit visit = Stage().visit(R"(
    hide $libraries libOpenCL.so libOpenCL.so.1 libOpenCL.so.1.0.0
    echo libgone.so >$vendors/gone.icd)");
  EXPECT_EQ(visit.status, 1);
  EXPECT_THAT(visit.causes, ElementsAre("error: no-loader", "error: missing-library"));
  EXPECT_THAT(visit.text, HasSubstr("apt install ocl-icd-libopencl1"));
  EXPECT_THAT(visit.chain, Contains(StartsWith("ok device clforge built-in")));
}

TEST(Loader, TheSystemsIsDamaged) {
  const Visit visit = Stage().visit(R"(
    echo damaged >loader; mount --bind loader $libraries/libOpenCL.so.1)");
  EXPECT_EQ(visit.status, 1);
  EXPECT_THAT(visit.causes, ElementsAre("error: broken-loader"));
  EXPECT_THAT(visit.text, HasSubstr("apt reinstall ocl-icd-libopencl1"));
  EXPECT_FALSE(visit.programs_see_device);
}

TEST(Loader, OnlyTheVersionedName) {
  const Visit visit = Stage().visit("hide $libraries libOpenCL.so");
  EXPECT_THAT(visit.causes, ElementsAre("error: no-link-library"));
  EXPECT_THAT(visit.text, HasSubstr("apt install ocl-icd-opencl-dev"));
}

TEST(Loader, AnotherShadowsTheSystemsAndHidesItsDevices) {
  const auto visits = Stage().play(R"(
    foreign_loader cuda; export LD_LIBRARY_PATH=/none:$PWD/cuda
    doctor; mend shadowed-loader; doctor; [ "$LD_LIBRARY_PATH" = /none ])");
  EXPECT_THAT(visits.at(0).causes, ElementsAre("error: other-prefix", "error: shadowed-loader"));
  EXPECT_THAT(visits.at(0).text, HasSubstr("/xyz/OpenCL/vendors"));
  EXPECT_FALSE(visits.at(0).programs_see_device);
  EXPECT_THAT(visits.at(1).causes, IsEmpty());
}

TEST(Loader, AShadowThatHidesNothingIsANote) {
  const Visit visit = Stage().visit("cp $libraries/libOpenCL.so.1 .; export LD_LIBRARY_PATH=$PWD");
  EXPECT_THAT(visit.causes, ElementsAre("note: shadowed-loader"));
  EXPECT_EQ(visit.status, 0);
}

TEST(Loader, ItsFolderIsFoundEvenDirectlyAfterMachineCode) {
  using namespace std::string_literals;
  EXPECT_EQ(doctor::Loader::of("", "\0/\xC4\x08\xC3/etc/OpenCL/vendors/\0.icd\0"s).folder,
            "/etc/OpenCL/vendors");
  EXPECT_EQ(doctor::Loader::of("", "%s/%s\0/my café/etc/OpenCL/vendors\0"s).folder,
            "/my café/etc/OpenCL/vendors");
  EXPECT_EQ(doctor::Loader::of("", "/vendor/lib64\0no vendors\0"s).folder, "");
}

TEST(Loader, AShadowThatIsNoLoader) {
  Stage().expect_cure("library stubs/libOpenCL.so.1 'int x;'; export LD_LIBRARY_PATH=$PWD/stubs",
                      "shadowed-loader");
}

TEST(Loader, OneThatIgnoresTheVariablesIsTriedWhole) {
  const Visit visit = Stage().visit(R"(
    LC_ALL=C sed s/OCL_ICD_VENDORS/OCL_ICD_NOTHING/g $libraries/libOpenCL.so.1 >libOpenCL.so.1
    export LD_LIBRARY_PATH=$PWD OCL_ICD_VENDORS=/none)");
  EXPECT_THAT(visit.causes, ElementsAre("note: shadowed-loader"));
  EXPECT_THAT(visit.chain, Contains(StartsWith("ok device")).Times(2));
}

TEST(Loader, KhronosReadsOtherVariablesAndFilesThanOclIcd) {
  std::string script = "$CLFORGE sdk install --offline icd-loader";
  for (const char* name : {"opencl-headers", "icd-loader"})
    script.append(" --source=")
        .append(name)
        .append("=")
        .append(
            shell_quote(trim(run({{source_folder() / "scripts/upstream-archive", name}}).output)));
  const auto visits = Stage().play(script + R"sh(
    doctor --env reference
    eval "$($CLFORGE sdk env)"; unset OCL_ICD_VENDORS
    OPENCL_VENDOR_PATH=/none OCL_ICD_FILENAMES=$pocl doctor
    OCL_ICD_VENDORS= doctor; OCL_ICD_VENDORS=$pocl doctor
    echo >>$vendors/pocl.icd; doctor
    rm $vendors/pocl.icd; export OCL_ICD_FILENAMES=$pocl; doctor; mend unregistered; doctor
    unset OCL_ICD_FILENAMES; mkdir cuda
    LC_ALL=C sed 's|%s/%s|%s%s\x00|' "${LD_LIBRARY_PATH%%:*}/libOpenCL.so.1" >cuda/libOpenCL.so.1
    export LD_LIBRARY_PATH=$PWD/cuda OCL_ICD_VENDORS=$vendors; doctor; mend no-slash; doctor)sh");
  EXPECT_EQ(visits.at(0).status, 0) << visits.at(0).text;
  EXPECT_THAT(visits.at(0).chain, AllOf(Contains(HasSubstr("Khronos")),
                                        Contains(StartsWith("ok device clforge built-in"))));
  EXPECT_THAT(visits.at(1).causes, ElementsAre("note: shadowed-loader"));
  for (const auto& [index, cause] :
       {std::pair(2, "error: hidden-by-variable"), std::pair(3, "error: hidden-by-variable"),
        std::pair(4, "error: malformed-icd")}) {
    EXPECT_THAT(visits.at(index).causes, ElementsAre(cause, "error: shadowed-loader"));
    EXPECT_FALSE(visits.at(index).programs_see_device);
  }
  EXPECT_THAT(visits.at(5).causes, ElementsAre("warning: unregistered", "note: shadowed-loader"));
  EXPECT_THAT(visits.at(6).causes, ElementsAre("note: shadowed-loader"));
  EXPECT_THAT(visits.at(7).causes, ElementsAre("error: no-slash", "error: shadowed-loader"));
  EXPECT_TRUE(visits.at(8).programs_see_device);
}

TEST(Program, GetsTheLoaderOfItsRunPath) {
  const Stage stage;
  const auto visits = stage.play(compile_program + R"(
    foreign_loader app/lib
    cc main.c -o plain -lOpenCL
    cc main.c -o app/linked -lOpenCL -Wl,-rpath,'$ORIGIN/lib'
    echo 'int main() { __builtin_trap(); }' | cc -x c - -o app/opens -Wl,-rpath,'$ORIGIN/lib'
    ln -s app/linked shortcut
    printf '#!/usr/bin/env -S opens -x\n' >script
    doctor --program plain; doctor --program shortcut; PATH=$PATH:$PWD/app doctor --program ./script)");
  const std::string own = stage.folder() / "app/lib/libOpenCL.so.1";
  EXPECT_THAT(visits.at(0).causes, IsEmpty());
  EXPECT_THAT(visits.at(0).chain.at(0),
              testing::ContainsRegex("ok program ./plain: gets (/usr)?/lib"));
  EXPECT_EQ(visits.at(1).chain.at(0), "ok program ./shortcut: gets " + own);
  EXPECT_THAT(visits.at(1).causes, Contains("error: shadowed-loader"));
  EXPECT_THAT(visits.at(2).chain.at(0), EndsWith("`dlopen` would get " + own));
}

TEST(Program, NeedsANewerLoader) {
  const auto visits = Stage().play(compile_program + R"(
    echo 'OPENCL_9.0 { *; };' >versions
    library new/libOpenCL.so 'int clGetPlatformIDs() { return 0; }' \
      -Wl,-soname,libOpenCL.so.1,--version-script=versions
    cc main.c -o app -Lnew -lOpenCL; doctor --program app)");
  EXPECT_THAT(visits.at(0).causes, ElementsAre("error: old-loader"));
}

TEST(Program, ThatIsNoneCannotBeExamined) {
  const Sandbox box;
  box.write("notes.txt", "text");
  for (const auto& [name, message] : {std::pair("absent", "cannot find the program `absent`"),
                                      std::pair("notes.txt", "is no program")}) {
    const RunResult result = box.clforge({"doctor", "--program", name});
    EXPECT_THAT(result, Exits(2));
    EXPECT_THAT(result.errors, HasSubstr(message));
  }
}

TEST(Toolchain, EachMissingPartIsNamed) {
  const auto visits = Stage().play(R"(
    CC=absent doctor; CXX=false doctor
    hide /usr/include/CL opencl.hpp; doctor
    mount -t tmpfs stage /usr/include/CL; doctor)");
  EXPECT_THAT(visits.at(0).causes, ElementsAre("error: no-compiler"));
  EXPECT_THAT(visits.at(1).causes, ElementsAre("warning: no-compiler"));
  EXPECT_THAT(visits.at(2).causes, ElementsAre("warning: no-bindings"));
  EXPECT_THAT(visits.at(3).causes, ElementsAre("error: no-headers"));
}

TEST(Toolchain, TheLinkLibraryIsAnother) {
  const Visit visit =
      Stage().visit("library ~/stubs/libOpenCL.so 'int x;'; export LDFLAGS=-L$HOME/stubs");
  EXPECT_THAT(visit.causes, ElementsAre("error: cannot-link"));
}

} // namespace
} // namespace clforge::test
