#include "testing/kernel/precompiled.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "compiler/offline_compiler.hpp"
#include "program/bundle.hpp"
#include "program/includes.hpp"
#include "program/record.hpp"
#include "support/file_stamp.hpp"
#include "target/remote_sources.hpp"

#include <algorithm>

namespace clforge::runner {
namespace {

// Line marks are left out, so that it is the same wherever the tests lie.
std::string key_of(const protocol::Build& inlined) {
  KeyBuilder key;
  key.add(Command{inlined.options}.text());
  for (const std::string_view line : split(inlined.sources.front().text, '\n'))
    key.add(line.starts_with("#line ") ? line.substr(0, line.find('"')) : line);
  return key.key();
}

// An offline compiler's binary suits any device, as long as the compiler is the same.
DeviceIdentity maker_of(const Bench& bench) {
  const DeviceProfile& device = bench.device->profile();
  if (!compiler::has_offline_binaries(bench.environment))
    return {device.platform(), device.name(), device.text("CL_DRIVER_VERSION")};
  const std::vector<std::string>& words = bench.environment.kernel_compiler;
  return {.driver_version =
              Command{words}.text() + " " + file_stamp(find_program(words.front()).value_or(""))};
}

std::string compile(protocol::Build request, const Bench& bench, Agent& agent, Seconds limit) {
  if (!compiler::has_offline_binaries(bench.environment)) {
    request.use_cache = false;
    agent.build(request, limit);
    return agent.binary(limit);
  }
  std::vector<std::string> options = split_build_options(request.options);
  const compiler::Input input = {"", compiler::one_text(request.sources, options)};
  const compiler::OfflineRun made =
      compiler::make_offline_binary(bench.environment, input, options, limit);
  if (!made.ok())
    throw RequestFailed({.message = made.log(), .is_refusal = true});
  return made.binary;
}

} // namespace

protocol::Build precompiled_build(const protocol::Build& request, const Bench& bench, Agent& agent,
                                  Seconds limit) {
  static std::mutex mutex; // Several targets may add to one bundle.
  const auto inlined = with_includes_inlined(request);
  const fs::path file = inlined ? bench.precompiled / (key_of(*inlined) + ".clb") : fs::path();
  const auto stored = [&] {
    return is_file(file) ? decode_bundle(read_file(file, max_binary_size), file.native())
                         : Bundle();
  };
  Bundle bundle = stored();
  const DeviceIdentity maker = maker_of(bench);
  const auto is_makers = [&](const Bundle::Binary& binary) { return binary.built_for == maker; };
  const bool can_compile = compiler::has_offline_binaries(bench.environment) ||
                           bench.device->profile().flag("CL_DEVICE_COMPILER_AVAILABLE");
  if (!can_compile && bundle.binaries.empty())
    throw Error("the device has no compiler, and " + in_quotes(bench.precompiled.native()) +
                " has no bundle of this program")
        .hint("run the tests so on a device that has one, or with a `kernel-compiler`");

  if (can_compile && std::none_of(bundle.binaries.begin(), bundle.binaries.end(), is_makers)) {
    const Bundle::Binary made = {maker, compile(request, bench, agent, limit)};
    const std::lock_guard lock(mutex);
    bundle = stored();
    std::erase_if(bundle.binaries, is_makers);
    bundle.binaries.push_back(made);
    bundle.options = split_build_options(inlined.value_or(request).options);
    if (inlined) {
      fs::create_directories(bench.precompiled);
      write_file(file, encode_bundle(bundle));
    }
  }
  if (can_compile) {
    std::erase_if(bundle.binaries, std::not_fn(is_makers));
    bundle.binaries.front().built_for = {};
  }
  return {.device = request.device,
          .binary = encode_bundle(bundle),
          .binary_name = request.sources.front().name};
}

} // namespace clforge::runner
