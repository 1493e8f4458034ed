#include "fixture.hpp"

namespace clforge::test {
namespace {

class Expectations : public Application {
protected:
  // The body starts on line 9.
  TestRun::Entry test_of(const std::string& body, Words options = {},
                         const std::string& argument = "arg_in: 0 buffer int[4] repeat 0") const {
    write("t.cl", "/*!\n[config]\nglobal_size: 4\nlocal_size: 4\n[test]\n" + argument +
                      "\n!*/\nkernel void k(global int* out) { int i = get_global_id(0);\n" + body +
                      "\n}\n");
    options.insert(options.end(), {"t.cl", "--device", "builtin"});
    return run_tests(*this, options).results.at(0);
  }
};

TEST_F(Expectations, AnUnexpectedOrMissingFindingFailsTheTest) {
  EXPECT_EQ(test_of("out[i + 1] = 1; // expect: out-of-bounds, as i may be 3").status, "pass");
  EXPECT_THAT(test_of("out[i + 1] = 1;").message, HasSubstr("t.cl:9:"));
  EXPECT_THAT(test_of("out[i] = 1; // expect: out-of-bounds").message,
              HasSubstr("t.cl:9: `out-of-bounds` is expected here"));
  EXPECT_EQ(test_of("out[i + 1] = 1;\n// expect: out-of-bounds").status, "fail");
  EXPECT_THAT(test_of("out[i] = 1; // expect: data-rase").message, HasSubstr("mean `data-race`"));
  EXPECT_EQ(test_of("out[i] = 1; // expect: all ones").status, "pass");
}

TEST_F(Expectations, ALineMayHaveSeveralAndARaceEitherSide) {
  EXPECT_EQ(test_of("out[i + 1] = 8 / i; // expect: division-by-zero, out-of-bounds").status,
            "pass");
  EXPECT_EQ(test_of("out[i] = i; // expect: data-race\nint x = out[3 - i];").status, "pass");
  EXPECT_EQ(test_of("out[i] = i;\nint x = out[3 - i]; // expect: data-race").status, "pass");
}

TEST_F(Expectations, AFaultyKernelIsNotRunWithoutItsCheck) {
  EXPECT_EQ(test_of("out[i + 1] = 1; // expect: out-of-bounds", {"--checks", "races"}).status,
            "skip");
  EXPECT_THAT(run_tests(*this, {"t.cl", "--device", "pocl"}).statuses(), ElementsAre("skip"));
}

TEST_F(Expectations, AnOutputStartsUnset) {
  EXPECT_EQ(test_of("if (out[i] > 9) i += 0; // expect: uninitialized\nout[i] = 1;", {},
                    "arg_out: 0 buffer int[4] repeat 1")
                .status,
            "pass");
}

TEST_F(Expectations, AProgramTestIsCheckedToo) {
  write("host.c", "/*!\n[config]\nkind: program\n!*/\n#include <unistd.h>\nint main(void) { return "
                  "execl(\"" +
                      application +
                      "\", \"a\", \"file\", \"bad.cl\", \"build\", \"launch\", (char*)0); }\n");
  EXPECT_THAT(run_tests(*this, {"host.c", "--device", "builtin"}).results.at(0).message,
              HasSubstr("bad.cl:3:"));
}

TEST_F(Expectations, SanitizeReportsAFilesFindingsWhateverItExpects) {
  test_of("out[i + 1] = 1; // expect: out-of-bounds");
  const RunResult faulty = clforge({"sanitize", "t.cl"});
  EXPECT_THAT(faulty, Exits(1));
  EXPECT_THAT(faulty.errors, HasSubstr("t.cl:9:"));
  test_of("out[i] = 1;", {}, "arg_out: 0 buffer int[4] repeat 2");
  const RunResult wrong = clforge({"sanitize", "t.cl"});
  EXPECT_THAT(wrong, Exits(1));
  EXPECT_THAT(wrong.errors, HasSubstr("4 of 4 values differ"));
  test_of("oops");
  EXPECT_THAT(clforge({"sanitize", "t.cl"}), Exits(2));
  EXPECT_THAT(clforge({"sanitize", "good.cl"}).errors, HasSubstr("has no launch"));
}

} // namespace
} // namespace clforge::test
