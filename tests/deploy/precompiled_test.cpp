#include "base/text.hpp"
#include "harness/drivers.hpp"

namespace clforge::test {
namespace {

// The fault `no-compiler` also aborts if the driver is given source.
class Precompiled : public DriverSandbox, public testing::Test {
protected:
  Precompiled() {
    write("value.h", "#define VALUE 7");
    write("seven.cl", "/*! [config]\n[test]\nglobal_size: 1\narg_out: 0 buffer int[1] 7\n!*/\n"
                      "#include \"value.h\"\nkernel void seven(global int* out) { *out = VALUE; }");
  }

  void add_offline_compiler() const {
    write("clforge.toml",
          "format = 1\n[env.offline]\nkernel-compiler = ['env', 'FAULT=none', '" +
              (build_folder() / "bin/clforge").native() +
              "', 'compile', '{input}', '{options}', '--emit', 'binary', '-o', '{output}']");
  }
};

TEST_F(Precompiled, BundlesMadeOnADeviceServeOneWithoutACompiler) {
  EXPECT_THAT(run_tests(*this, {"--precompiled", "bundles"}), Exits(0));
  inject_fault("no-compiler");
  EXPECT_THAT(run_tests(*this), Exits(1));
  EXPECT_THAT(run_tests(*this, {"--precompiled", "bundles", folder() / "seven.cl"}), Exits(0));

  write("value.h", "#define VALUE 8");
  const TestRun stale = run_tests(*this, {"--precompiled", "bundles"});
  EXPECT_THAT(stale, Exits(1));
  EXPECT_THAT(stale.results.at(0).message, HasSubstr("no bundle of this program"));
}

TEST_F(Precompiled, AnOfflineCompilerServesTestsAndBundles) {
  add_offline_compiler();
  inject_fault("no-compiler");
  EXPECT_THAT(run_tests(*this, {"--env", "offline", "--precompiled", "bundles"}), Exits(0));

  ASSERT_THAT(clforge({"compile", "seven.cl", "--env", "offline", "--emit", "bundle", "--with",
                       "binary", "-o", "seven.clb"}),
              Exits(0));
  EXPECT_FALSE(contains(read_file(folder() / "seven.clb"), "*out = VALUE"));
  write("shipped.program_test", "[config]\nprogram_binary_file: seven.clb\n[test]\n"
                                "kernel_name: seven\nglobal_size: 1\narg_out: 0 buffer int[1] 7\n");
  EXPECT_THAT(run_tests(*this, {"shipped.program_test"}), Exits(0));

  write("value.h", "#error refused");
  const TestRun refused = run_tests(*this, {"seven.cl", "--env=offline", "--precompiled=bundles"});
  EXPECT_THAT(refused.statuses(), ElementsAre("fail"));
  EXPECT_THAT(refused.results.at(0).message, HasSubstr("refused"));
}

} // namespace
} // namespace clforge::test
