// docs/limits.md: input at each limit and just past it, under a cap on memory and processor time.
// The large inputs are such that quadratic work would take many times the cap.

#include "base/text.hpp"
#include "harness/sandbox.hpp"
#include "program/includes.hpp"
#include "program/log_lines.hpp"
#include "program/record.hpp"
#include "protocol/channel.hpp"
#include "testing/format/expected_findings.hpp"
#include "testing/parse.hpp"

#include <sys/resource.h>

#include <ctime>

namespace clforge::test {
namespace {

using namespace runner;

std::string repeated(std::string_view text, std::size_t count) {
  std::string result;
  while (count-- > 0)
    result += text;
  return result;
}

// Holds for this process and its children. Processor time does not depend on the machine's load.
class Cap {
public:
  Cap(int resource, rlim_t limit) : resource_(resource) {
    ::getrlimit(resource, &before_);
    // Sanitizers reserve terabytes, and they and unoptimised code are many times slower.
    const rlimit cap = {CLFORGE_IS_RELEASE ? limit : before_.rlim_cur, before_.rlim_max};
    EXPECT_EQ(::setrlimit(resource, &cap), 0);
  }
  ~Cap() { ::setrlimit(resource_, &before_); }

private:
  int resource_;
  rlimit before_ = {};
};

class Limits : public testing::Test, protected Sandbox {
protected:
  std::optional<InlinedSource> inlined(const std::string& text) const {
    return inline_includes({{text, "main.cl", folder()}}, {});
  }
  static TestFile parsed(const std::string& sections) {
    return parse_test_file("t.program_test", "[config]\n" + sections);
  }
  RunResult with_toml(const std::string& text) const {
    write("t.program_test", "[config]");
    write("a.toml", "format = 1\n" + text);
    return clforge({"test", "--list", "--expected-failures", "a.toml"});
  }
  RunResult with_json(const std::string& text) const {
    write("a.json", text);
    return clforge({"report", "a.json", "--junit", "a.xml"});
  }

  Cap memory{RLIMIT_AS, rlim_t{1} << 30};
  Cap time{RLIMIT_CPU, static_cast<rlim_t>(std::clock() / CLOCKS_PER_SEC + 10)};
};

testing::Matcher<const RunResult&> is_refused(const std::string& cause) {
  return AllOf(Exits(2), testing::Field(&RunResult::errors, HasSubstr(cause)));
}

TEST_F(Limits, Files) {
  const fs::path file = write("large", "");
  fs::resize_file(file, max_text_size);
  EXPECT_EQ(read_file(file).size(), max_text_size);
  fs::resize_file(file, max_text_size + 1);
  EXPECT_THAT(clforge({"report", "large", "--html", "a.html"}), is_refused("limit of 64 MiB"));
  fs::resize_file(file, max_binary_size + 1);
  EXPECT_THAT(error_of([&] { read_file(file, max_binary_size); }), HasSubstr("limit of 1 GiB"));
}

TEST_F(Limits, Json) {
  const auto nested = [](std::size_t depth) {
    return R"({"results": [], "a": )" + repeated("[", depth - 1) + repeated("]", depth - 1) + "}";
  };
  EXPECT_THAT(with_json(nested(64)), Exits(0));
  EXPECT_THAT(with_json(nested(65)), is_refused("deeper than 64"));
  EXPECT_THAT(with_json(nested(1'000'000)), is_refused("deeper than 64"));
  const std::string result = R"({"name": "a", "status": "pass", "environment": "", "device": ""})";
  EXPECT_THAT(with_json(R"({"results": [)" + repeated(result + ",", 100'000) + result + "]}"),
              Exits(0));
}

TEST_F(Limits, Toml) {
  EXPECT_THAT(with_toml("a = " + repeated("[", 256) + repeated("]", 256)), is_refused("key `a`"));
  EXPECT_THAT(with_toml("a = " + repeated("[", 257) + repeated("]", 257)),
              is_refused("depth of 256"));
  EXPECT_THAT(with_toml(repeated("a.", 10'000) + "a = 1"), is_refused("key `a`"));
  EXPECT_THAT(with_toml(repeated("a.", 10'001) + "a = 1"), is_refused("10000 dots"));
  EXPECT_THAT(with_toml("a = '''''''\n[" + repeated("\"\\\"\".", 200'000) + "a]"),
              is_refused("10000 dots"));
  const std::string rule = "[[failure]] # a.\ntests = ['a.\\', \"\\\".\", '''.'.''']\n";
  const std::size_t most = (4 << 20) / rule.size();
  EXPECT_THAT(with_toml(repeated(rule, most - 1)), Exits(0));
  EXPECT_THAT(with_toml(repeated(rule, most + 1)), is_refused("limit of 4 MiB"));
}

TEST_F(Limits, TestsAndEntries) {
  const std::string tests = repeated("[test]\nname: a\n", 100'000);
  EXPECT_EQ(parsed(tests).labels().back(), "a #100000");
  EXPECT_THAT(error_of([&] { parsed(tests + "[test]"); }), HasSubstr("100000 tests"));
  EXPECT_EQ(parsed(repeated("a: b\n", 1000)).config.entries.size(), 1000U);
  EXPECT_THAT(error_of([] { parsed(repeated("a: b\n", 1001)); }), HasSubstr("1000 entries"));
  EXPECT_THAT(error_of([] { parsed("[test]\n" + repeated("a: b\n", 1'000'001)); }),
              HasSubstr(":1000003: this is past the limit of 1000000 entries"));
}

TEST_F(Limits, Arguments) {
  const auto length = [&](const std::string& text) {
    return launch_of("arg_in: 0 " + text, folder()).arguments.at(0).values.length();
  };
  const auto refusal = [&](const std::string& text) { return error_of([&] { length(text); }); };
  EXPECT_EQ(length("buffer int " + repeated("1 \\\n", 1'000'000)), 1'000'000U);
  EXPECT_EQ(length("buffer double16[1099511627776] random"), max_length);
  EXPECT_THAT(refusal("buffer char[1099511627777] random"), HasSubstr("to 1099511627776"));
  const std::string image = "image float repeat 0 image_channel_order R image_channel_data_type "
                            "FLOAT image_width 1048576 image_height ";
  EXPECT_EQ(length(image + "1048576"), max_length);
  EXPECT_THAT(refusal(image + "1048577"), HasSubstr("to 1048576 pixels"));
  EXPECT_THAT(refusal(image + "1048576 image_depth 2"), HasSubstr("to 1099511627776"));
  write("a.npy", std::string("\x93NUMPY\2\0\xFF\xFF\xFF\xFF", 12) + std::string(70'000, ' '));
  EXPECT_THAT(refusal("buffer int file a.npy"), HasSubstr("limit of 64 KiB"));
}

TEST_F(Limits, Patterns) {
  const auto read = [](const std::string& pattern) {
    parse_kernel_program(parsed("device_regex: " + pattern + "\n[program source]\n"));
  };
  for (const std::string& pattern : {repeated("a", 1000), repeated("[0-9]+\\.", 99),
                                     std::string("^(gfx[0-9]{3,4}|x)+"), std::string(".{255}")})
    EXPECT_NO_THROW(read(pattern)) << pattern;
  for (const std::string& pattern :
       {repeated("a", 1001), "a" + repeated("+", 40), "a" + repeated("{1,}", 40),
        std::string("a{256}"), std::string("(a{255}){255}"), std::string("(|)(\\1\\1)*")})
    EXPECT_THAT(error_of([&] { read(pattern); }), HasSubstr("past the limits")) << pattern;
}

TEST_F(Limits, ManyExpectedFindings) {
  ExpectedFindings expected;
  expected.read(repeated("// expect: leak\n", 200'000), "t.cl");
  Outcome outcome;
  expected.judge_missing(outcome);
  EXPECT_EQ(split(outcome.message, '\n').size(), 200'000U);
}

TEST_F(Limits, IncludeDepthAndBombs) {
  const auto chain = [&](int length, int copies, std::size_t padding) {
    for (int i = 1; i <= length; ++i)
      write(std::to_string(i),
            repeated("#include \"" + std::to_string(i + 1) + "\"\n", i < length ? copies : 0) +
                std::string(padding, 'x'));
    return inlined("#include \"1\"").has_value();
  };
  EXPECT_TRUE(chain(199, 1, 0));
  EXPECT_FALSE(chain(200, 1, 0));
  EXPECT_FALSE(chain(40, 2, 0));
  EXPECT_FALSE(chain(12, 2, 20'000));
}

TEST_F(Limits, ManyDirectives) {
  write("h", "#pragma once\n");
  const auto deep = [](std::size_t includes) {
    return repeated("#if A\n", 100'000) + repeated("#if B\n#include \"h\"\n#endif\n", includes) +
           repeated("#endif\n", 100'000);
  };
  EXPECT_TRUE(inlined(deep(20'000)));
  EXPECT_FALSE(inlined(deep(20'001)));
  EXPECT_TRUE(inlined(repeated("#\n", 1'000'000)));
  EXPECT_FALSE(inlined(repeated("#\n", 20'000'000)));
  // Each `#endif` is followed by a mark with the file's name.
  const std::string mark = "#line 1 \"" + std::string(1 << 20, 'n') + "\"\n";
  EXPECT_FALSE(inlined(mark + deep(1)));
}

TEST_F(Limits, ALongLogOfALongSource) {
  const std::string text = "#line 1 \"" + std::string(100'000, 'n') + "\"\n" +
                           repeated("#line 1\n", 300'000) + "#line 7 \"a.cl\"\n";
  EXPECT_TRUE(restore_lines(repeated("<kernel>:300003:\n", 300'000), text) ==
              repeated("a.cl:7:\n", 300'000));
}

TEST_F(Limits, Frames) {
  using namespace protocol;
  const auto claimed = [](char kind, std::size_t size) {
    return FrameHeader::parse(FrameHeader{kind, size}.bytes()).size;
  };
  EXPECT_EQ(claimed('M', 512 << 20), 512U << 20);
  EXPECT_THAT(error_of([&] { claimed('M', (512 << 20) + 1); }), HasSubstr("over the limit"));
  EXPECT_EQ(claimed('D', 1 << 20), 1U << 20);
  EXPECT_THAT(error_of([&] { claimed('D', (1 << 20) + 1); }), HasSubstr("over the limit"));

  const auto refusal = [](const std::string& bytes) { return error_of([&] { decode(bytes); }); };
  const auto nested = [](std::size_t depth) {
    return "\x82\x05" + repeated("\x81", depth - 1) + "\x01";
  };
  EXPECT_TRUE(std::holds_alternative<GetBinary>(decode(nested(16))));
  EXPECT_THAT(refusal(nested(17)), HasSubstr("deeper than 16"));
  EXPECT_THAT(refusal(repeated("\x7F", 1 << 20)), HasSubstr("not the CBOR"));
  EXPECT_THAT(refusal("\x9B" + repeated("\xFF", 8)), HasSubstr("more than 4194304 values"));
  const protocol::Launch large = {.global_size = std::vector<std::size_t>(1'000'000)};
  EXPECT_EQ(std::get<protocol::Launch>(decode(encode(large))).global_size.size(), 1'000'000U);
}

} // namespace
} // namespace clforge::test
