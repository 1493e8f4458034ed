#include "harness/sandbox.hpp"
#include "protocol/channel.hpp"
#include "protocol/file_steps.hpp"

#include <rapidcheck/gtest.h>

namespace clforge::test {
namespace {

using namespace protocol;

// What is sent can be received, a few bytes at a time.
class Loop : public Channel {
public:
  std::string bytes;

private:
  std::size_t read_some(char* out, std::size_t size) override {
    if (at_ == bytes.size())
      throw Error("the stream ended");
    const std::size_t count = bytes.copy(out, std::min<std::size_t>(size, 4099), at_);
    at_ += count;
    return count;
  }
  std::size_t write_some(std::string_view more) override { return bytes += more, more.size(); }

  std::size_t at_ = 0;
};

std::string sample_frame() {
  Loop loop;
  loop.send(Launch{"kernel", {4, 2}, {2, 1}, {}, {{Argument::Kind::buffer, 64}}});
  loop.flush();
  return loop.bytes;
}

std::string error_receiving(std::string bytes) {
  Loop loop;
  loop.bytes = std::move(bytes);
  return error_of([&] { loop.receive(); });
}

RC_GTEST_PROP(Channel, CarriesAnyBytes, (const std::string& text, const std::string& binary)) {
  Loop loop;
  loop.send(Build{.sources = {{text}}, .binary = binary});
  const auto build = std::get<Build>(loop.receive());
  RC_ASSERT(build.sources.at(0).text == text);
  RC_ASSERT(build.binary == binary);
}

TEST(Channel, CutsLargeDataIntoPieces) {
  Loop loop;
  loop.send_data(std::string(max_data_size, 'a') + "bc");
  EXPECT_EQ(loop.receive_data(max_data_size), std::string(max_data_size, 'a'));
  EXPECT_EQ(loop.receive_data(2), "bc");
}

TEST(Channel, AFrameCutAtAnyLengthIsAnError) {
  const std::string frame = sample_frame();
  for (std::size_t size = 0; size < frame.size(); ++size) {
    EXPECT_THAT(error_receiving(frame.substr(0, size)), HasSubstr("the stream ended"));
    EXPECT_THAT(error_of([&] { decode(frame.substr(0, size).erase(0, 8)); }), HasSubstr("damaged"));
  }
}

RC_GTEST_PROP(Channel, AChangedFrameGivesAMessageOrAnError, (char byte)) {
  Loop loop;
  loop.bytes = sample_frame();
  loop.bytes[*rc::gen::inRange<std::size_t>(0, loop.bytes.size())] = byte;
  try {
    const std::string again = encode(loop.receive());
    RC_ASSERT(encode(decode(again)) == again);
  } catch (const Error& error) {
    RC_ASSERT(!error.message().empty());
  }
}

TEST(Channel, ForeignAndOversizedFramesAreNamed) {
  EXPECT_THAT(error_receiving("Welcome to the cluster!\n"), HasSubstr("something else may write"));
  EXPECT_THAT(error_receiving("CLFM\xFF\xFF\xFF\xFF"), HasSubstr("over the limit"));
}

TEST(Channel, AStepThatIsNotWholeIsAnError) {
  for (const Fields& fields : {Fields{"", ""}, Fields{"xfile"}})
    EXPECT_THAT(error_of([&] { decode_steps(pack(fields)); }), HasSubstr("not whole"));
}

TEST(Profile, HoldsOnlyWholeNumbers) {
  const auto with = [](const std::string& value) {
    return profile_from_text(R"({"info": {"a_size": )" + value + "}}");
  };
  EXPECT_EQ(with("32768.0").number("A_SIZE"), 32768U);
  for (const char* value : {"-1", "1.5", "1e30", "[1, -1]"})
    EXPECT_THAT(error_of([&] { with(value); }), HasSubstr("must be a whole number"));
  EXPECT_THAT(error_of([&] { with(R"("1024")"); }), HasSubstr("without quotes"));
}

} // namespace
} // namespace clforge::test
