#include "harness/drivers.hpp"
#include "program/application.hpp"

#include <fstream>
#include <thread>

namespace clforge::test {
namespace {

// A process can choose its driver once, so each of these needs its own, as CTest gives it.
class Load : public testing::TestWithParam<std::string> {
protected:
  void SetUp() override {
    box.variables["POCL_DEVICES"] = "pthread basic";
    if (GetParam() == "oclgrind")
      box.register_driver("pocl", oclgrind_library());
    box.enter();
    application.emplace();
  }

  int result_of(const fs::path& file, const BuildOptions& options = {}) {
    return application->result_of(Program::from_file(*application, file, options));
  }

  DriverSandbox box;
  std::optional<Application> application;
};

TEST_P(Load, FromEveryKindOfInput) {
  const std::string text = "\xEF\xBB\xBF" + kernel_that_stores("N") + "\r\n";
  const fs::path file = box.write("k.cl", text);
  std::ifstream stream(file);
  stream.exceptions(std::ios::failbit);
  const Application& app = *application;
  EXPECT_EQ(result_of(file, {"-DN=1"}), 1);
  EXPECT_EQ(app.result_of(Program::from_stream(app.get(), stream, "-D N=2")), 2);
  EXPECT_EQ(app.result_of(Program::from_source(app, text, {"-DN=sizeof(unsigned short) + 1"})), 3);
  EXPECT_EQ(app.result_of(
                Program::from_files(app, {box.write("n.cl", "#define N 4 // no newline"), file})),
            4);
  EXPECT_EQ(app.result_of(Program::from_memory(app, text, {"-D", "N=sizeof \"four\""})), 5);
}

TEST_P(Load, IncludesMeanWhatTheyMeanToAPreprocessor) {
  box.write("my inc/é.h",
            "\xEF\xBB\xBF#pragma once\r\nenum { one = 1 };\r\n#include \"../sibling.h\"\r\n");
  box.write("sibling.h", "#ifndef S\n#define S\n#include <é.h>\nenum { two = 2 };\n#endif");
  box.write("again.h", "#ifndef AGAIN\n#define AGAIN\n+ 10\n#endif\n");
  const BuildOptions options = {"-I" + (box.folder() / "my inc").string()};
  const std::string start = "#include <é.h>\n#include \"my inc/é.h\"\n// #include \"gone.h\"\n"
                            "#ifdef NEVER\n#include \"gone.h\"\n#endif\n";
  EXPECT_EQ(result_of(box.write("a.cl", start + kernel_that_stores("one + two")), options), 3);
  EXPECT_EQ(result_of(box.write("b.cl", "#define NAME <é.h>\n#include NAME\n" + start +
                                            kernel_that_stores("two")),
                      options),
            2);
  EXPECT_EQ(result_of(box.write(
                "c.cl", kernel_that_stores(
                            "0\n#include \"again.h\"\n#undef AGAIN\n#include \"again.h\"\n"))),
            20);
}

TEST_P(Load, AFailedBuildSaysAllThatIsKnown) {
  box.write("inc/bad.h", "\n\nint f() { return missing; }\n");
  for (const std::string include : {"\"inc/bad.h\"", "NAME"}) {
    const fs::path file =
        box.write("k.cl", "#define NAME \"inc/bad.h\"\n#if 0\n#include \"k.h\"\n#endif\n#include " +
                              include + "\noops;\n");
    try {
      Program::from_file(*application, file, {"-DRADIUS=3"});
      ADD_FAILURE() << "it built";
    } catch (const BuildError& error) {
      EXPECT_EQ(error.status(), CL_BUILD_PROGRAM_FAILURE);
      EXPECT_EQ(error.logs().size(), application->devices.size());
      EXPECT_THAT(error.what(),
                  AllOf(HasSubstr("CL_BUILD_PROGRAM_FAILURE"),
                        HasSubstr(error.logs()[0].device_name), HasSubstr("-DRADIUS=3"),
                        HasSubstr(box.folder() / "inc/bad.h:3:"),
                        HasSubstr(box.folder() / "k.cl:6:")));
    }
  }
  EXPECT_THAT(error_of([&] { result_of(box.write("k.cl", "\n#include \"gone.h\"")); }),
              AllOf(HasSubstr("k.cl:2:"), HasSubstr("'gone.h' file not found")));
}

TEST_P(Load, TheThirdLoadIsCachedForEachDeviceWithItsLog) {
  const std::string text = "#warning take care\n" + kernel_that_stores("7");
  std::vector<Origin> origins;
  for (int load = 0; load < 3; ++load) {
    const Program program = Program::from_source(*application, text);
    origins.push_back(program.origin());
    EXPECT_THAT(program.build_logs(), HasSubstr("take care"));
    for (std::size_t device = 0; device < application->devices.size(); ++device)
      EXPECT_EQ(application->result_of(program, device), 7);
  }
  EXPECT_THAT(origins, ElementsAre(Origin::source, Origin::source, Origin::cache));

  BuildOptions last_device;
  last_device.devices = {application->devices.back()};
  last_device.use_cache = false;
  const Program program = Program::from_source(*application, text, last_device);
  EXPECT_EQ(program.origin(), Origin::source);
  EXPECT_EQ(program.logs().size(), 1U);
}

// Oclgrind 21.10 crashes if two threads build in one context, which has one LLVM context.
class ThreadedLoad : public Load {};
INSTANTIATE_TEST_SUITE_P(Drivers, ThreadedLoad, testing::Values("pocl"),
                         [](const auto& info) { return info.param; });

TEST_P(ThreadedLoad, ManyThreadsAtOnce) {
  std::vector<Program> programs(12);
  {
    std::vector<std::jthread> threads;
    threads.reserve(programs.size());
    for (std::size_t i = 0; i < programs.size(); ++i)
      threads.emplace_back([&, i] {
        programs[i] = Program::from_source(*application, kernel_that_stores(std::to_string(i % 2)));
      });
  }
  for (std::size_t i = 0; i < programs.size(); ++i)
    EXPECT_EQ(application->result_of(programs[i]), i % 2);
}

TEST_P(Load, BadInputIsNamed) {
  const Application& app = *application;
  std::ifstream closed("gone.cl");
  EXPECT_THAT(error_of([&] { Program::from_file(app, "gone.cl"); }),
              HasSubstr("CLFORGE_KERNEL_PATH"));
  EXPECT_THAT(error_of([&] { Program::from_stream(app, closed); }), HasSubstr("failed state"));
  EXPECT_THAT(error_of([&] { Program::from_source(cl_context{}, ""); }),
              HasSubstr("context is null"));
  EXPECT_THAT(error_of([&] { Program::from_memory(app, "\x03\x02\x23\x07"); }),
              HasSubstr("no IL support"));
  EXPECT_THAT(error_of([&] { Program::from_source(app, "", "-cl-std=CL9"); }),
              HasSubstr("options: -cl-std=CL9"));
  Program empty;
  empty.reset();
  EXPECT_EQ(empty.get(), nullptr);
}

INSTANTIATE_TEST_SUITE_P(Drivers, Load, testing::Values("pocl", "oclgrind"),
                         [](const auto& info) { return info.param; });

} // namespace
} // namespace clforge::test
