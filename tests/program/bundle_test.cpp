#include "harness/drivers.hpp"
#include "program/application.hpp"
#include "program/bundle.hpp"
#include "program/record.hpp"

#include <rapidcheck/gtest.h>

namespace clforge::test {
namespace {

Bundle::Binary binary_that_stores(const Application& application, const std::string& value) {
  const Program program = Program::from_source(application, kernel_that_stores(value));
  std::string bytes(
      query_value<std::size_t>(clGetProgramInfo, program.get(), CL_PROGRAM_BINARY_SIZES), '\0');
  char* start = bytes.data();
  clGetProgramInfo(program.get(), CL_PROGRAM_BINARIES, sizeof start, &start, nullptr);
  return {identity_of({.clGetDeviceInfo = clGetDeviceInfo, .clGetPlatformInfo = clGetPlatformInfo},
                      application.devices[0]),
          bytes};
}

// The forms of these bundles store different numbers, which shows which one was used.
TEST(Bundle, TheBestFormThatTheDeviceAcceptsIsUsed) {
  const DriverSandbox box;
  box.enter();
  const Application app;
  const auto result_of = [&](const Bundle& bundle, const BuildOptions& options = {}) {
    return app.result_of(Program::from_memory(app, encode_bundle(bundle), options));
  };
  const Bundle::Binary exact = binary_that_stores(app, "1");
  Bundle::Binary older = binary_that_stores(app, "2");
  older.built_for.driver_version = "0.1";
  const Bundle::Binary refused = {exact.built_for,
                                  "not a binary at all, but long enough to have a header"};
  const Bundle::Binary foreign = {{"Another platform"}, exact.bytes};
  const std::string source = "#ifndef N\n#define N 3\n#endif\n" + kernel_that_stores("N");

  EXPECT_EQ(result_of({{}, {foreign, older, refused, exact}, "SPIR-V", source}), 1);
  EXPECT_EQ(result_of({{}, {older, refused}, "SPIR-V", source}), 3);
  EXPECT_EQ(result_of({{}, {older, refused}}), 2);
  EXPECT_EQ(result_of({{"-DM=1"}, {exact}, "", source}, "-D M=1"), 1);
  EXPECT_EQ(result_of({{"-DM=1"}, {exact}, "", source}, "-DN=M+3"), 4);
  EXPECT_EQ(result_of({{"-DN=5"}, {exact}, "", source}, "-DN=6 -DN=5"), 5);
  EXPECT_THAT(error_of([&] { result_of({{}, {exact}}, "-DN=4"); }),
              HasSubstr("compiled without that option"));
  EXPECT_THAT(error_of([&] { result_of({{}, {foreign}, "SPIR-V"}); }),
              HasSubstr("a binary for Another platform"));
}

TEST(Bundle, WithoutSourceItWorksOnADeviceWithoutACompiler) {
  DriverSandbox box;
  box.enter();
  box.write("k.clb", encode_bundle({{}, {binary_that_stores(Application(), "5")}}));
  box.write("k.cl", kernel_that_stores("5"));
  box.inject_fault("no-compiler");
  box.variables["POCL_CACHE_DIR"] = box.home() / "empty";
  const std::string loader = build_folder() / "test-bin/load_and_check";
  EXPECT_EQ(box.run({loader, "k.clb"}).output, "binary 5");
  EXPECT_THAT(box.run({loader, "k.cl"}).errors, HasSubstr("this device has no compiler"));
}

RC_GTEST_PROP(Bundle, AnyContentComesBack,
              (const std::vector<std::string>& options, const std::string& text)) {
  const Bundle bundle = {options, {{{text, "", "v"}, text}}, text, text + "source"};
  RC_ASSERT(decode_bundle(encode_bundle(bundle), "b") == bundle);
}

TEST(Bundle, DamageAndLaterFormatsAreNamed) {
  const std::string whole = encode_bundle({{"-w"}, {}, "", "source"});
  for (std::size_t size = 0; size < whole.size(); ++size)
    EXPECT_THAT(error_of([&] { decode_bundle(whole.substr(0, size), "b"); }),
                HasSubstr("cut short or damaged"));
  const std::string magic = whole.substr(0, 8);
  EXPECT_THAT(error_of([&] { decode_bundle(encode_record(magic, {1, {"binary", "a"}}), "b"); }),
              HasSubstr("damaged"));
  EXPECT_THAT(error_of([&] { decode_bundle(encode_record(magic, {2}), "b"); }),
              HasSubstr("upgrade libclforge"));
}

// Users keep bundles, so this file must open in every later release.
TEST(Bundle, Format1StaysReadable) {
  const Bundle expected = {
      {"-DN=1"}, {{{"platform", "device", "1.0"}, "binary"}}, "module", "source"};
  EXPECT_EQ(decode_bundle(read_file(source_folder() / "tests/program/format-1.clb"), "b"),
            expected);
}

} // namespace
} // namespace clforge::test
