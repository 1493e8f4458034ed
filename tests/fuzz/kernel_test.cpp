// Kernel and host tests, in a comment or as a `.program_test` file.

#include "testing/format/kernel_test.hpp"

#include "target.hpp"
#include "testing/format/expected_findings.hpp"
#include "testing/format/host_test.hpp"
#include "testing/format/image.hpp"
#include "testing/kernel/comparison.hpp"

namespace clforge::fuzz {
namespace {

using namespace runner;
using Kind = protocol::Argument::Kind;

std::string checked_content(const LaunchArgument& argument) {
  if (argument.kind == Kind::sampler)
    return sampler_text(argument.sampler);
  require(argument.values.length() > 0 && argument.values.length() <= max_length,
          "a length is within the limit");
  if (argument.kind == Kind::local || argument.kind == Kind::local_or_null)
    return "";
  if (argument.kind == Kind::image) {
    const Entry entry = {"", image_shape_text(argument.image)};
    Words words(entry);
    require(take_image_shape(words, pixel_type(argument.image).size()) == argument.image,
            "an image's shape can be written and read again");
  }
  std::string content = start_of(argument.values);
  Comparison comparison(argument, true);
  comparison.compare(0, content);
  require(comparison.passed(), "the expected values pass");
  std::string unwritten;
  comparison.fill(0, content.size(), unwritten);
  comparison.compare(0, unwritten);
  require(argument.tolerance.amount > 0 || !comparison.passed(), "an unwritten output fails");
  return content + comparison.report();
}

std::string meaning_of(const fs::path& path, const std::string& text) {
  const TestFile file = parse_test_file(path, text);
  require(file.is_all_sections() || has_test_comment(text), "discovery finds a test");
  const std::vector<std::string> labels = file.labels();
  require(std::set(labels.begin(), labels.end()).size() == labels.size(), "labels differ");
  std::string meaning = join(labels, "\n");
  ExpectedFindings().read(file.text, file.name);
  if (const Entry* kind = file.config.find("kind"); kind && kind->value != "kernel") {
    for (std::size_t test = 0; test < labels.size(); ++test)
      meaning += join(parse_host_test(file, kind->value, test).sources.compile_options, "\n");
    return meaning;
  }
  meaning += parse_kernel_program(file).requirements.unmet_by({}).value_or("");
  for (std::size_t test = 0; test < file.tests.size(); ++test) {
    const Launch launch = parse_launch(file, test);
    require(!launch.global_size.empty() && launch.global_size.size() <= 3, "it has 1 to 3 sizes");
    for (const LaunchArgument& argument : launch.arguments)
      meaning += std::to_string(argument.place.line) + checked_content(argument);
  }
  return meaning;
}

bool check(const std::string& input) {
  static const fs::path folder = scratch_file("data.bin", std::string(48, 'd')).parent_path();
  const fs::path path = folder / (contains(input, "/*!") ? "t.cl" : "t.program_test");
  if (may_leave_folder(input))
    return false;
  std::string meaning;
  try {
    meaning = meaning_of(path, input);
  } catch (const Error& error) {
    require_line(error, path, input);
    return false;
  }
  require(meaning_of(path, as_saved_on_windows(input)) == meaning, "a BOM and CRLF change nothing");
  return true;
}

Seeds seeds() {
  Seeds all = files_in({"examples/kernel", "examples/header", "examples/link", "suites/runtime"});
  for (std::string& seed : all)
    seed.resize(std::min(seed.size(), std::min<std::size_t>(seed.find("!*/"), 1500) + 3));
  all.emplace_back(R"([config]
build_options: -I "a b" -DN=1
device_regex: ^(a|[b-d]+){1,2}.*$
clc_version_min: 1.2
[test]
global_size: 4 2
arg_in: 0 buffer float3[4] file data.bin
arg_in: 1 struct half[2] range 1 step -0.5
arg_in: 2 local int[2]
arg_in: 3 sampler normalized_coords 1 addressing_mode repeat filter_mode linear
arg_out: 4 buffer long2[9] random -1 0x10 seed 7 tolerance 2
arg_out: 5 image uchar4 repeat 1 image_width 2 image_height 1 \
  image_channel_order RGBA image_channel_data_type UNORM_INT8
[program source]
kernel void k() {} // expect: data-race, leak
)");
  return all;
}

const bool added = add_target("kernel-test", {check, seeds});

} // namespace
} // namespace clforge::fuzz
