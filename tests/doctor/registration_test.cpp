// Causes in how drivers are made known to the loader.

#include "doctor/icd_files.hpp"
#include "doctor/stage.hpp"

#include <rapidcheck/gtest.h>

namespace clforge::test {
namespace {

TEST(Registration, NoDriver) {
  const Visit visit = Stage().visit("rm -r $vendors; hide $libraries libpocl.so.2");
  EXPECT_EQ(visit.status, 1);
  EXPECT_THAT(visit.causes, ElementsAre("error: no-driver"));
  EXPECT_THAT(visit.text, HasSubstr("apt install pocl-opencl-icd"));
}

TEST(Registration, ADriverWithoutAFile) {
  EXPECT_FALSE(Stage().expect_cure("rm -r $vendors", "unregistered").programs_see_device);
}

TEST(Registration, AUserWhoIsNotRootRegistersItPrivately) {
  const auto visits = Stage().play(Stage::oclgrind() + R"(
    rm $vendors/pocl.icd; chmod 555 $vendors; runner=(unshare --map-user=1000 env)
    doctor; mend unregistered 1; doctor)");
  EXPECT_THAT(visits.at(0).causes, ElementsAre("warning: unregistered"));
  EXPECT_THAT(visits.at(0).text, HasSubstr("| sudo tee /etc/OpenCL/vendors/pocl.icd"));
  EXPECT_THAT(visits.at(1).causes, IsEmpty());
  EXPECT_THAT(visits.at(1).chain, testing::Contains(testing::StartsWith("ok driver")).Times(2));
}

TEST(Registration, AGpusDriverInAVariableThatTheLoaderIgnores) {
  const Visit visit = Stage().expect_cure(Stage::faulty("nvidia-gpu") + Stage::oclgrind() + R"sh(
    gpu 0x10de nvidia; cp "$(cat $vendors/faulty.icd)" libnvidia-opencl.so.1; rm $vendors/faulty.icd
    export LD_LIBRARY_PATH=$PWD OCL_ICD_FILENAMES=libnvidia-opencl.so.1)sh",
                                          "unregistered");
  EXPECT_THAT(visit.text, AllOf(HasSubstr("this loader ignores"), HasSubstr("vendors/nvidia.icd")));
}

TEST(Registration, AFileUnderAnotherPrefix) {
  Stage().expect_cure(R"(
    export CONDA_PREFIX="$PWD/it's \$conda"; mkdir -p "$CONDA_PREFIX"/{etc/OpenCL,lib}
    mv $vendors "$CONDA_PREFIX/etc/OpenCL")",
                      "other-prefix");
}

TEST(Registration, ASecondCopyOfADriverIsNotToBeRegisteredBesideTheFirst) {
  const Visit visit = Stage().visit(R"(
    export CONDA_PREFIX=$HOME/conda; mkdir -p ~/conda/{etc/OpenCL/vendors,lib}
    cp $libraries/$pocl ~/conda/lib; ln -s $libraries/pocl ~/conda/lib
    echo ~/conda/lib/$pocl >~/conda/etc/OpenCL/vendors/pocl.icd)");
  EXPECT_THAT(visit.causes, ElementsAre("warning: other-prefix"));
  EXPECT_THAT(visit.text, AllOf(HasSubstr("export OCL_ICD_VENDORS="), Not(HasSubstr("echo"))));
}

TEST(Registration, VariablesHideTheSystemsFolder) {
  for (const char* setting : {"OCL_ICD_VENDORS=$PWD", "OPENCL_VENDOR_PATH=/none",
                              "OCL_ICD_VENDORS=none.icd OPENCL_VENDOR_PATH=$PWD"})
    EXPECT_FALSE(Stage()
                     .expect_cure(std::string("export ") + setting, "hidden-by-variable")
                     .programs_see_device);
}

TEST(Registration, AVariableThatLeavesADeviceMayBeMeant) {
  Stage().expect_cure(Stage::oclgrind() + "export OCL_ICD_VENDORS=oclgrind.icd",
                      "hidden-by-variable", "warning");
}

TEST(Registration, AFileAsEditorsSaveIt) {
  for (const auto& [form, flaw] :
       {std::pair("'%s\\r\\n'", "CRLF"), std::pair("'%s \\n'", "trailing space"),
        std::pair("'\\xEF\\xBB\\xBF%s\\n'", "byte order mark"), std::pair("'\"%s\"'", "quotes"),
        std::pair("'# PoCL\\n%s\\n'", "more than one line")}) {
    const Visit visit = Stage().expect_cure(
        std::string("printf ") + form + " $pocl >$vendors/pocl.icd", "malformed-icd");
    EXPECT_THAT(visit.text, HasSubstr(flaw));
    EXPECT_FALSE(visit.programs_see_device);
  }
  Stage().expect_cure("echo $pocl | iconv -t UTF-16 >$vendors/pocl.icd", "malformed-icd");
  Stage().expect_cure("echo >>$vendors/pocl.icd", "malformed-icd", "warning");
}

TEST(Registration, AnEmptyFile) {
  Stage().expect_cure("touch \"$vendors/it's new.icd\"", "empty-icd");
}

TEST(Registration, AFileThatCannotBeRead) {
  Stage().expect_cure("ln -s /none $vendors/gone.icd", "unreadable-icd");
  Stage().expect_cure(Stage::oclgrind() + "chmod 0 $vendors/oclgrind.icd", "unreadable-icd");
}

TEST(Registration, TheWrongSuffix) {
  for (const char* name : {"pocl.ICD", "pocl.icd.txt"})
    EXPECT_FALSE(
        Stage()
            .expect_cure(std::string("mv $vendors/pocl.icd $vendors/") + name, "misnamed-icd")
            .programs_see_device);
}

TEST(Registration, LeftoversBesideASoundFileAreNoFault) {
  EXPECT_THAT(
      Stage().visit("cp $vendors/pocl.icd{,.bak}; echo See the wiki >$vendors/README").causes,
      IsEmpty());
}

TEST(Registration, OneDriverUnderTwoNames) {
  Stage().expect_cure("echo $libraries/libpocl.so.2 >$vendors/second.icd", "registered-twice",
                      "warning");
}

RC_GTEST_PROP(Registration, AnyBytesGiveANameOfOneLine, (const std::string& bytes)) {
  const std::string name = doctor::library_meant_by(bytes);
  RC_ASSERT(name.find_first_of(std::string("\r\n\0", 3)) == std::string::npos);
}

RC_GTEST_PROP(Registration, TheNameSurvivesWhatSurroundsIt, ()) {
  const auto blank = rc::gen::container<std::string>(rc::gen::element(' ', '\t', '\r', '\n'));
  const std::string mark = *rc::gen::element<std::string>("", "\xEF\xBB\xBF");
  const std::string name = "/my café/lib a.so";
  RC_ASSERT(doctor::library_meant_by(mark + *blank + name + *blank) == name);
}

} // namespace
} // namespace clforge::test
