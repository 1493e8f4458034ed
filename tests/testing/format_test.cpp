#include "harness/sandbox.hpp"
#include "testing/format/npy.hpp"
#include "testing/parse.hpp"

#include <rapidcheck/gtest.h>

namespace clforge::test {
namespace {

using namespace runner;
using testing::Each;

template <class T>
std::vector<T> input(const std::string& text, const fs::path& folder = ".") {
  return content_of<T>(launch_of("arg_in: 0 " + text, folder).arguments.at(0).values);
}

std::string npy(const std::string& dictionary, const std::vector<float>& values) {
  return std::string("\x93NUMPY\x01\0", 8) + static_cast<char>(dictionary.size()) + '\0' +
         dictionary +
         std::string(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float));
}

TEST(Format, ValuesHavePiglitsNotations) {
  EXPECT_THAT(input<int>("buffer int[4] -1 0XA 010 0xFFFFFFFF"), ElementsAre(-1, 10, 8, -1));
  EXPECT_THAT(input<std::uint8_t>("uchar2 257 -1"), ElementsAre(1, 255));
  EXPECT_THAT(input<float>("float4 1e2 0x1.8p1 -inf 0.5f"), ElementsAre(100, 3, -INFINITY, 0.5));
  EXPECT_THAT(input<std::uint16_t>("half2 1 65504"), ElementsAre(0x3C00, 0x7BFF));
  EXPECT_THAT(input<std::uint64_t>("ulong 18446744073709551615"), ElementsAre(~0ULL));
}

TEST(Format, VectorsOfThreeArePadded) {
  EXPECT_THAT(input<short>("buffer short3[2] repeat 1 2"), ElementsAre(1, 2, 1, 0, 2, 1, 2, 0));
}

TEST(Format, RangesAndListsGiveTheirOwnValues) {
  EXPECT_THAT(input<int>("buffer int[3] range 5 step -2"), ElementsAre(5, 3, 1));
  EXPECT_THAT(input<double>("buffer double2[] 1 2 3 4"), ElementsAre(1, 2, 3, 4));
}

TEST(Format, RandomDataIsSeededBoundedAndDiffersBetweenArguments) {
  const auto dice = input<int>("buffer int[600] random 1 6 seed 3");
  EXPECT_EQ(std::set(dice.begin(), dice.end()), std::set({1, 2, 3, 4, 5, 6}));
  EXPECT_NE(dice, input<int>("buffer int[600] random 1 6 seed 4"));
  EXPECT_THAT(input<float>("buffer float[600] random"),
              Each(AllOf(testing::Ge(0), testing::Le(1))));
  // SplitMix64's first output for the seed 0: tests that users have stored rely on this sequence.
  EXPECT_THAT(input<std::uint64_t>("ulong random seed 0"), ElementsAre(0xE220A8397B1DCDAF));

  const Launch two = launch_of("arg_in: 0 buffer int[9] random\narg_in: 1 buffer int[9] random");
  EXPECT_NE(content_of<int>(two.arguments[0].values), content_of<int>(two.arguments[1].values));
}

RC_GTEST_PROP(Format, AnyPieceOfValuesIsThatPartOfTheWhole, ()) {
  const std::string type =
      *rc::gen::element<std::string>("char", "ushort3", "half2", "float", "long3", "double16");
  const std::string recipe = *rc::gen::element<std::string>("repeat 1", "repeat 1 2 3 4 5 6 7",
                                                            "range 3 step 2", "random");
  const Values values =
      launch_of("arg_in: 0 buffer " + type + "[50] " + recipe).arguments[0].values;
  const std::size_t size = values.type().size();
  const auto first = *rc::gen::inRange<std::size_t>(0, 50);
  const auto count = *rc::gen::inRange<std::size_t>(1, 51 - first);
  std::string whole;
  std::string piece;
  values.read(0, values.size(), whole);
  values.read(first * size, count * size, piece);
  RC_ASSERT(piece == whole.substr(first * size, count * size));
}

TEST(Format, FilesAreNumpyOrRaw) {
  const Sandbox box;
  box.write("a b.npy",
            npy("{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }", {1, 2, 3, 4, 5, 6}));
  box.write("c.npy", npy("{'descr': '<c8', 'fortran_order': False, 'shape': (1L,)}", {1, 2}));
  EXPECT_THAT(input<float>("buffer float2 file c.npy", box.folder()), ElementsAre(1, 2));
  box.write("raw.bin", "\x01\x02\x03\x04");
  EXPECT_THAT(input<float>("buffer float3 file \"a b.npy\"", box.folder()),
              ElementsAre(1, 2, 3, 0, 4, 5, 6, 0));
  EXPECT_THAT(input<char>("buffer char2[2] file raw.bin", box.folder()), ElementsAre(1, 2, 3, 4));
}

TEST(Format, AnArrayThatWouldBeMisreadIsRefused) {
  const Sandbox box;
  for (const auto& [dictionary, cause] : std::map<std::string, std::string>{
           {"{'descr': '<f8', 'fortran_order': False, 'shape': (2,)}", "astype('f4')"},
           {"{'descr': '>f4', 'fortran_order': False, 'shape': (4,)}", "big-endian"},
           {"{'descr': '<f4', 'fortran_order': True, 'shape': (2, 2)}", "Fortran order"},
           {"{'descr': [('x', '<f4')], 'fortran_order': False, 'shape': (4,)}", "records"},
           {"{'descr': '<f4', 'fortran_order': False, 'shape': (5,)}",
            "does not fit its header"}}) {
    box.write("a.npy", npy(dictionary, {1, 2, 3, 4}));
    EXPECT_THAT(error_of([&] { input<float>("buffer float file a.npy", box.folder()); }),
                AllOf(HasSubstr("t.program_test:3:"), HasSubstr(cause)));
  }
}

TEST(Format, AnArchiveOrATableIsNotTakenForRawValues) {
  const Sandbox box;
  for (const std::string name : {"a.npz", "a.CSV", "a.txt"}) {
    box.write(name, "1,2\n");
    EXPECT_THAT(error_of([&] { input<int>("buffer int file " + name, box.folder()); }),
                HasSubstr("numpy.save"));
  }
  EXPECT_THAT(input<char>("buffer char file a.txt", box.folder()),
              ElementsAre('1', ',', '2', '\n'));
}

RC_GTEST_PROP(Format, ADamagedNumpyHeaderIsRefusedOrLiesInsideTheFile, (char byte)) {
  std::string bytes = npy("{'descr': '<f4', 'fortran_order': False, 'shape': (1, 2)}", {1, 2});
  bytes[*rc::gen::inRange<std::size_t>(0, bytes.size())] = byte;
  bytes.resize(bytes.size() - *rc::gen::inRange<std::size_t>(0, 12));
  try {
    RC_ASSERT(parse_npy_header(bytes).data_offset <= bytes.size());
  } catch (const Error& error) {
    RC_ASSERT(!error.remedy().empty());
  }
}

TEST(Format, MistakesGiveTheirLineAndCause) {
  for (const auto& [line, cause] : std::map<std::string, std::string>{
           {"arg_in: 0 buffer int[3] 1 2", "the list has 2 values, but 3 elements"},
           {"arg_in: 0 buffer flaot[1] 1", "did you mean `float`?"},
           {"arg_in: 0 ulong 18446744073709551616", "is no value of `ulong`"},
           {"arg_in: 0 int 1.5", "`1.5` is no value of `int`"},
           {"arg_in: 0 float2 1, 2", "separate values with spaces"},
           {"arg_in: 0 int[2] 1 2", "write `buffer int[2]`"},
           {"arg_in: 0 buffer int[8] range 0 8", "range START step STEP"},
           {"arg_in: 0 buffer int repeat 1", "needs a length"},
           {"arg_in: 0 buffer int[99999999999999999] repeat 1", "from 1 to"},
           {"arg_in: 0 buffer int[1] 1 tolerance 1", "cannot have a tolerance"},
           {"arg_out: 0 buffer int[1] 1 tolerance 1 ulp", "without a unit"},
           {"arg_out: 0 buffer int[1] random", "without a seed"},
           {"arg_out: 0 int 1", "needs a buffer or an image"},
           {"arg_in: 0 image float 1 image_width 1 image_height 1 image_channel_order RGBA "
            "image_channel_data_type FLOAT",
            "takes 16 bytes"},
           {"global_size: 0", "is 0"},
           {"local_size: 2 2", "has 2 numbers, but the launch has 1 dimension"},
           {"kernelname: k", "did you mean `kernel_name`?"},
           {"1 2 3", "no `key: value` line"},
           {"[tset]", "did you mean `test`?"}}) {
    const std::string text = line;
    EXPECT_THAT(error_of([&] { launch_of(text); }),
                AllOf(HasSubstr("t.program_test:3: "), HasSubstr(cause)));
  }
}

TEST(Format, AFileAsPeopleSaveItReadsLikeACleanOne) {
  const TestFile file =
      parse_test_file("t.cl", "\xEF\xBB\xBF/*! Doxygen. */\r\n/*!\r\n[ Config ]\r\n\r\n[TEST] # "
                              "one\r\nGlobal_Size :\t2 3\r\n"
                              "ARG_IN: x Buffer INT [3] 1 \\ # first\r\n  2 \\\r\n 3\r\n!*/");
  const Launch launch = parse_launch(file, 0);
  EXPECT_THAT(launch.global_size, ElementsAre(2, 3));
  EXPECT_THAT(content_of<int>(launch.arguments.at(0).values), ElementsAre(1, 2, 3));
  EXPECT_EQ(launch.arguments[0].place.line, 7U);
}

TEST(Format, TestsMayStandInSeveralCommentsAndBehindStars) {
  const TestFile file =
      parse_test_file("t.cl", "/*!\n * [config]\n */\nkernel void k();\n/*! [test] name: a "
                              "!*/\n/*!\n * [test]\n * name: b\n !*/");
  EXPECT_THAT(file.labels(), ElementsAre("a", "b"));
  EXPECT_EQ(file.tests.at(1).place.line, 7U);
}

TEST(Format, LabelsAreNeverRepeated) {
  EXPECT_THAT(
      parse_test_file("t.program_test", "[config]\n[test]\nname: a\n[test]\nname: a\n[test]")
          .labels(),
      ElementsAre("a", "a #2", "test 3"));
}

RC_GTEST_PROP(Format, AnyJumbleOfItsWordsParsesOrGivesALine, ()) {
  const auto word = rc::gen::element<std::string>(
      "\n", "\n[test]\n", "\n[program source]\n", "\narg_in: 0", "\narg_out: x",
      "\nglobal_size:", "\ndimensions:", "buffer", "image", "sampler", "local", "int3[2]", "half",
      "float[]", "[", "repeat", "range", "step", "random", "seed", "NULL", "tolerance", "ulp",
      "image_width", "2", "-1", "0x", "nan", "1e999", "\\\n", "#", "\"");
  std::string text = "[config]\n[test]\narg_in: 0";
  for (const std::string& next :
       *rc::gen::scale(0.15, rc::gen::container<std::vector<std::string>>(word)))
    text += " " + next;
  try {
    const TestFile file = parse_test_file("t.program_test", text);
    for (std::size_t test = 0; test < file.tests.size(); ++test)
      for (const LaunchArgument& argument : parse_launch(file, test).arguments)
        RC_ASSERT(argument.kind == protocol::Argument::Kind::sampler ||
                  argument.values.size() > 0U);
  } catch (const Error& error) {
    RC_ASSERT(error.message().starts_with("t.program_test:"));
  }
}

} // namespace
} // namespace clforge::test
