// A check that passes over bodies which it has seen must find what a first check finds.

#include "base/text.hpp"
#include "compiler/findings.hpp"
#include "compiler/job.hpp"
#include "compiler/profiles.hpp"

namespace clforge::test {
namespace {

using namespace compiler;

TEST(PlainBodies, AreSkippedInLaterFilesAndAfterAnEdit) {
  const Sandbox sandbox;
  sandbox.write("h.h",
                "int f(int x) { return max(x, 1); }\nint g(int x) { return f(x); }\nint h();");
  const auto job = [&](const char* rest, std::vector<std::string> options = {}) {
    return Job{{.name = sandbox.folder() / "k.cl",
                .text = std::string("#include \"h.h\"\n") + rest,
                .options = std::move(options),
                .profile = load_profiles(default_profile)[0].profile}};
  };
  // A check that ends in an error learns nothing, so it reports just those that it skipped.
  const Job good = job("");
  Job bad = job("error");
  const Job other = job("error", {"-cl-kernel-arg-info"});
  const auto outcomes = run_jobs({&bad, &good, &bad, &other}, 1);
  EXPECT_THAT(outcomes[0].report.plain_bodies, IsEmpty());
  EXPECT_EQ(outcomes[1].report.plain_bodies.size(), 2U);
  EXPECT_EQ(outcomes[2].report.plain_bodies, outcomes[1].report.plain_bodies);
  EXPECT_THAT(outcomes[3].report.plain_bodies, IsEmpty());

  bad.plain_bodies = outcomes[1].report.plain_bodies;
  EXPECT_EQ(run_jobs({&bad}, 1)[0].report.plain_bodies, bad.plain_bodies);
}

struct Case {
  const char* name;
  std::string header;
  std::string before; // What the edit puts before the #include,
  std::string after;  // and after it.
  const char* rule;
};

const std::string calls_f = "kernel void k(global int* o) { if (get_local_id(0)) *o = f(1); }";

const std::vector<Case> cases = {
    {"macro", "int f(int x) { return x; }", "#define return retrun\n", "", "compile-error"},
    {"own_finding", "int f(int4 v) { return v[1]; }", "", "", "vector-subscript"},
    {"member", "struct S { double d; };\nint f(int x) { struct S s; s.d = x; return s.d; }", "", "",
     "unguarded-feature"},
    {"barrier", "void b() { barrier(0); }\nint f(int x) { b(); return x; }", "", calls_f,
     "divergent-barrier"},
    {"id", "int f() { return get_local_id(0); }", "", "kernel void k() { if (f()) barrier(0); }",
     "divergent-barrier"},
    {"table", "constant int t[99999] = {1};\nint f(int x) { return t[x]; }", "", calls_f,
     "constant-memory"},
    {"missing", "int g();\nint f(int x) { return g(); }", "", calls_f, "compile-error"},
    {"cycle", "int g();\nint f(int x) { return g(); }", "", "int g() { return f(1); }",
     "recursion"},
    {"bare_inline", "inline int f(int x) { return x; }", "", calls_f, "bare-inline"},
    {"twice", "int f(int x) { return x; }", "", "int f(int x) { return 0; }", "compile-error"},
    {"inner_declaration", "int f(int x) { int g(int); return x; }", "", "void g(int x) {}",
     "compile-error"},
    {"pragma", "int f(int x) {\n#pragma pack(1)\nreturn x; }", "",
     "struct S { char c; int i; };\nint constant a[4 - sizeof(struct S) / 5 * 5] = {0};",
     "compile-error"},
    {"empty", "void f(const int* p) {}\nvoid g(const int* p) { (void)p; }", "",
     "kernel void k() { int a, b; f(&a); g(&b); }", "uninitialized-const-pointer"}};

class Edit : public testing::TestWithParam<Case> {};

TEST_P(Edit, GivesWhatAFirstCheckGives) {
  const Case& given = GetParam();
  const Sandbox sandbox;
  sandbox.write("h.h", given.header + "\nint last();\n");
  sandbox.write("k.cl", "#include \"h.h\"\n");
  ASSERT_EQ(count_of(check(sandbox, {"k.cl"}), Severity::error), 0U);
  sandbox.write("k.cl", given.before + "#include \"h.h\"\n" + given.after + "\n");
  const auto findings = check(sandbox, {"k.cl"});
  EXPECT_THAT(summary(findings), testing::Contains(testing::EndsWith(given.rule)));
  EXPECT_EQ(findings_text(findings), findings_text(check(sandbox, {"k.cl", "--no-cache"})));
}

INSTANTIATE_TEST_SUITE_P(PlainBodies, Edit, testing::ValuesIn(cases),
                         [](const auto& info) { return info.param.name; });

TEST(PlainBodies, AreParsedAgainWhenAnotherFileChangesThem) {
  for (const char* header :
       {"#include \"other.h\"\nint f(int x) { return x; }\n",
        "int f(int x) {\n#include \"other.h\"\nreturn x; }\n",
        "int f(int x) {\n#if __has_include(\"new.h\")\nerror\n#endif\nreturn x; }\n"}) {
    const Sandbox sandbox;
    sandbox.write("k.cl", "#include \"h.h\"\n");
    sandbox.write("h.h", std::string(header) + "int last();\n");
    sandbox.write("other.h", "\n");
    EXPECT_THAT(check(sandbox, {"k.cl"}), IsEmpty());
    sandbox.write(contains(header, "new.h") ? "new.h" : "other.h", "#define return retrun\n");
    EXPECT_THAT(check(sandbox, {"k.cl"}), Not(IsEmpty())) << header;
  }
}

} // namespace
} // namespace clforge::test
