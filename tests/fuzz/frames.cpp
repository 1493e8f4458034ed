// What the command and its agent read from each other.

#include "base/hash.hpp"
#include "protocol/channel.hpp"
#include "protocol/file_facts.hpp"
#include "protocol/file_steps.hpp"
#include "target.hpp"

namespace clforge::fuzz {
namespace {

using namespace protocol;

class Stream final : public Channel {
public:
  explicit Stream(std::string_view bytes) : rest_(bytes) {}

private:
  std::size_t read_some(char* out, std::size_t size) override {
    if (rest_.empty())
      throw Error("the stream ended");
    const std::size_t count = rest_.copy(out, std::min<std::size_t>(size, 61));
    rest_.remove_prefix(count);
    return count;
  }
  std::size_t write_some(std::string_view bytes) override { return bytes.size(); }

  std::string_view rest_;
};

// The input is a message's payload, and then whatever a stream holds.
bool check_frame(const std::string& input) {
  const std::string bytes = FrameHeader{'M', input.size()}.bytes() + input + input;
  Stream stream(bytes);
  const auto message = unless_refused([&] { return stream.receive(); });
  unless_refused([&] { return stream.receive_data(1); });
  if (!message)
    return false;
  const std::string again = encode(*message);
  require(encode(decode(again)) == again, "a message can be sent again");
  return true;
}

Seeds frame_seeds() {
  const DeviceProfile profile = {{{"a", true},
                                  {"b", std::uint64_t{1} << 40},
                                  {"c", std::vector<std::string>{"x"}},
                                  {"d", std::vector<std::uint64_t>{1, 300}}}};
  return {encode(Failure{"why", -5}),
          encode(Opened{"library", {{profile}}}),
          encode(Build{1, {{"text"}}, "binary", "name", {"-w"}}),
          encode(Built{"log", {{"k", {{"a", "int*", AddressSpace::global}}, {8}}}}),
          encode(Launch{"k", {4, 2}, {2, 1}, {}, {{Argument::Kind::buffer, 64}}}),
          encode(Launched{{{1, 70000}}}),
          FrameHeader{'D', 1}.bytes() + "d"};
}

// These carry a checksum, which the input gets here.
bool check_files(const std::string& input) {
  const std::string bytes = input + hash_of(input);
  const auto facts = unless_refused([&] { return decode_facts(bytes); });
  require(!facts || decode_facts(encode_facts(*facts)).size() == facts->size(), "facts come back");
  const auto steps = unless_refused([&] { return decode_steps(bytes); });
  if (steps) // Past the kind and the version.
    require(encode_steps(*steps).substr(16, input.size() - 16) == input.substr(16),
            "no step is lost");
  return steps || facts;
}

Seeds files_seeds() {
  Seeds all = {encode_facts({{"a", "b", true}}),
               encode_steps({{FileStep::Kind::read, "a", "0 4"},
                             {FileStep::Kind::create, "b", std::string(50, 'c')}})};
  for (std::string& seed : all)
    seed.resize(seed.size() - hash_of("").size());
  return all;
}

bool check_profile(const std::string& input) {
  const auto profile = unless_refused([&] { return profile_from_text(input); });
  if (profile)
    require(profile_text(profile_from_text(profile_text(*profile))) == profile_text(*profile),
            "a profile can be written again");
  return profile.has_value();
}

Seeds profile_seeds() {
  return {R"({"info": {"CL_DEVICE_VERSION": "OpenCL 1.2", "CL_DEVICE_TYPE": ["CL_DEVICE_TYPE_CPU"],
              "CL_DEVICE_IMAGE_SUPPORT": true, "CL_DEVICE_LOCAL_MEM_SIZE": 32768, "s": [1, 2]}})"};
}

const bool added = add_target("frame", {check_frame, frame_seeds}) &&
                   add_target("file-requests", {check_files, files_seeds}) &&
                   add_target("profile", {check_profile, profile_seeds});

} // namespace
} // namespace clforge::fuzz
