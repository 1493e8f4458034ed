#include "testing/kernel/recording.hpp"

#include "base/pattern.hpp"
#include "base/text.hpp"
#include "testing/format/simulation.hpp"
#include "testing/kernel/binding.hpp"
#include "testing/kernel/build_request.hpp"
#include "testing/test_group.hpp"

#include <fstream>

namespace clforge::runner {
namespace {

class Recording final : public protocol::Channel {
public:
  explicit Recording(const fs::path& path) : path_(path), file_(path, std::ios::binary) {}

  void add(const Binding& binding) {
    send(binding.request);
    std::string piece;
    for (std::size_t i = 0; i < binding.slots.size(); ++i) {
      const protocol::Argument& argument = binding.request.arguments[i];
      for (std::uint64_t offset = 0; argument.has_content() && offset < argument.size;
           offset += protocol::max_data_size) {
        binding.read_content(i, offset, piece);
        send_data(piece);
      }
    }
    flush();
  }

private:
  std::size_t read_some(char* /*out*/, std::size_t /*size*/) override {
    throw Error("a recording gives no replies");
  }

  std::size_t write_some(std::string_view bytes) override {
    if (!(file_ << bytes).flush())
      throw Error("cannot write " + in_quotes(path_.native())).because(errno_text());
    return bytes.size();
  }

  fs::path path_;
  std::ofstream file_;
};

} // namespace

void record_launches(const fs::path& file, const std::string& filter,
                     const std::vector<std::string>& project_options, const Device& device,
                     const fs::path& recording) {
  const auto sections =
      is_simulation(file) ? std::nullopt : std::optional(parse_test_file(file, read_file(file)));
  const KernelTests tests = sections ? parse_kernel_tests(*sections) : parse_simulation(file);
  const std::vector<std::string> labels = sections ? sections->labels() : std::vector{filter};
  if (const auto reason = why_not_built(tests.program, device.profile()))
    throw Error(in_quotes(file.native()) + " cannot run on this device").because(*reason);
  const protocol::Build build = build_request(tests, project_options, device, true);
  const auto kernels = device.driver->take_agent()->build(build, Seconds(600)).kernels;

  Recording out(recording);
  out.send(protocol::Open{.library = device.driver->library()});
  out.send(build);
  bool has_launch = false;
  for (std::size_t i = 0; i < tests.launch_count; ++i)
    if (matches_pattern(labels[i], "*" + filter + "*")) {
      const Launch launch = tests.launch(i, kernels);
      out.add(bind_arguments(launch, find_kernel(kernels, launch.kernel, launch.place),
                             device.driver->checks()));
      has_launch = true;
    }
  if (!has_launch)
    throw Error(in_quotes(file.native()) + " has no launch to run")
        .because(tests.launch_count == 0 ? "it has no `[test]`"
                                         : "`--filter` matches none of " + join(labels, ", "));
}

} // namespace clforge::runner
