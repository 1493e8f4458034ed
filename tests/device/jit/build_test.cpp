#include "fixture.hpp"

namespace clforge::test {
namespace {

using Kind = device::Parameter::Kind;

struct Build : JitTest {
  static std::string log_of(const std::string& source, const std::string& options = "") {
    return error_of([&] { build(source, options); });
  }

  static std::shared_ptr<const jit::Program> object(const std::string& source) {
    return jit::compile(source, "", {{"seven.h", "#define SEVEN 7"}}, jit_device()).program;
  }
};

TEST_F(Build, DescribesKernels) {
  const auto program = build(R"(
    typedef float4 real;
    typedef struct { char c; long l; } pair;
    __attribute__((reqd_work_group_size(4, 2, 1))) __attribute__((vec_type_hint(uint2)))
    kernel void k(global const real* restrict in, constant int* table, local char* scratch, int3 v,
                  pair p, write_only image2d_t picture, sampler_t sampler) {
      local int tile[10];
      int own[100];
      tile[0] = own[0] = 1;
    })");
  const device::Signature& signature = program->kernels()[0]->signature();
  EXPECT_EQ(signature.attributes, "reqd_work_group_size(4,2,1) vec_type_hint(uint2)");
  EXPECT_THAT(signature.required_local_size, ElementsAre(4, 2, 1));
  EXPECT_EQ(signature.local_bytes, 40);
  EXPECT_GE(signature.private_bytes, 400);
  EXPECT_TRUE(signature.needs_uniform_groups);

  std::vector<Kind> kinds;
  kinds.reserve(signature.parameters.size());
  for (const device::Parameter& parameter : signature.parameters)
    kinds.push_back(parameter.kind);
  ASSERT_THAT(kinds, ElementsAre(Kind::global, Kind::constant, Kind::local, Kind::value,
                                 Kind::value, Kind::image, Kind::sampler));
  const device::Parameter& in = signature.parameters[0];
  EXPECT_EQ(in.name + " " + in.type_name + " " + in.base_type_name, "in real* float4*");
  EXPECT_TRUE(in.is_const && in.is_restrict && !in.is_volatile);
  EXPECT_EQ(signature.parameters[3].size, 16);
  EXPECT_EQ(signature.parameters[4].size, 16);
  EXPECT_EQ(signature.parameters[5].access, device::Parameter::Access::write_only);
}

TEST_F(Build, SaysWhereAKernelCannotRun) {
  EXPECT_THAT(log_of("int lost(int);\nkernel void k(global int* a) {\n  *a = lost(1);\n}"),
              AllOf(HasSubstr("<source>:3:8: error: `k` calls `lost`, which is declared but never"),
                    HasSubstr("*a = lost(1);")));
  EXPECT_THAT(log_of("int g(int);\nint f(int n) { return g(n); }\nint g(int n) { return f(n); }\n"
                     "kernel void k(global int* a) { *a = f(*a); }"),
              HasSubstr(":3:23: error: `g` calls `f` recursively"));
  EXPECT_THAT(log_of("kernel void k() { local int tile[8193]; tile[0] = 1; }"),
              HasSubstr("`k` needs 32772 bytes of local memory, and the device has 32768"));
  EXPECT_THAT(log_of("kernel void k() { int own[1 << 29]; own[0] = 1; }"),
              HasSubstr("of private memory"));
  EXPECT_THAT(log_of("extern constant int x; kernel void k(global int* a) { *a = x; }"),
              HasSubstr("the variable `x` is declared but never defined"));
  EXPECT_THAT(log_of(R"(kernel void k() { __asm__("membar.gl;"); })"),
              HasSubstr("`k` uses inline assembly"));
}

TEST_F(Build, IgnoresFaultsThatNoKernelReaches) {
  EXPECT_THAT(run("int lost(int); int f(int n) { return f(lost(n)); }"
                  "kernel void k(global int* a) { *a = 5; }",
                  line(1, 1), {0}),
              ElementsAre(5));
}

TEST_F(Build, TellsBadOptionsFromBadSource) {
  EXPECT_TRUE(jit::build("", "-bogus", jit_device()).has_invalid_options);
  EXPECT_FALSE(jit::build("bogus", "", jit_device()).has_invalid_options);
  EXPECT_TRUE(jit::link({object("")}, "-enable-link-options", jit_device()).has_invalid_options);
}

TEST_F(Build, LinksObjectsAndLibraries) {
  const auto user = object("int f(void); static int g(void) { return 1; }"
                           "kernel void k(global int* a) { *a = f() + g(); }");
  const auto helper = object("#include \"seven.h\"\n"
                             "static int g(void) { return SEVEN; } int f(void) { return g(); }");
  const auto library = jit::link({helper}, "-create-library", jit_device()).program;
  ASSERT_EQ(library->type(), jit::Program::Type::library);
  const auto whole = jit::link({user, jit::load(library->binary())}, "", jit_device()).program;
  EXPECT_THAT(run(*whole->kernels()[0], line(1, 1), {0}), ElementsAre(8));

  EXPECT_THAT(jit::link({user}, "", jit_device()).log, HasSubstr("`k` calls `f`"));
  EXPECT_THAT(jit::link({user, helper, library}, "", jit_device()).log,
              HasSubstr("`f` is defined in more than one"));
  EXPECT_THAT(jit::link({user, object("float f(int x) { return x; }")}, "", jit_device()).log,
              HasSubstr("with other types"));
}

TEST_F(Build, LoadsOnlyAWholeBinary) {
  const std::string binary = build("kernel void k(global int* a) { *a = 3; }")->binary();
  EXPECT_THAT(run(*jit::load(binary)->kernels()[0], line(1, 1), {0}), ElementsAre(3));
  for (std::size_t i = 0; i < binary.size(); ++i) {
    std::string changed = binary;
    changed[i] ^= 1;
    ASSERT_FALSE(jit::load(changed)) << i;
    ASSERT_FALSE(jit::load(binary.substr(0, i))) << i;
  }
}

TEST_F(Build, RefusesAnUnknownTier) {
  use_tier("fast");
  EXPECT_THAT(log_of("kernel void k() {}"), HasSubstr("CLFORGE_DEVICE_TIER=fast"));
}

} // namespace
} // namespace clforge::test
