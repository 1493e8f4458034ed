#include "doctor/trial.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

namespace clforge::doctor {
namespace {

// Every device must give these exactly: the floats are small whole numbers.
constexpr std::string_view kernel_body = R"((global uint* values) {
  uint i = get_global_id(0);
  values[i] = rotate(values[i], 7u) ^ (uint)((float)i * 3.0f + 1.0f);
})";

using Values = std::array<std::uint32_t, 64>;

std::uint32_t input_at(std::uint32_t i) {
  return (i + 1) * 2654435761U;
}

std::uint32_t expected_at(std::uint32_t i) {
  return std::rotl(input_at(i), 7) ^ (i * 3 + 1);
}

// Drivers keep what they compile. The name changes with what their compilers depend on, so that a
// kernel kept from a sound machine does not vouch for a broken one.
std::string kernel_name(const Probe& probe) {
  const std::string key = KeyBuilder()
                              .add(probe.find_program("ld").value_or(File()).real.native())
                              .add(probe.variable("LD_LIBRARY_PATH"))
                              .key();
  return "doctor_" + key.substr(0, 8);
}

std::string last_lines(std::string_view text) {
  const std::vector<std::string_view> lines = split(trim(text), '\n');
  const auto count = std::min<std::ptrdiff_t>(std::ssize(lines), 4);
  std::string kept;
  for (auto line = lines.end() - count; line != lines.end(); ++line)
    kept.append(line->substr(0, 400)).push_back('\n');
  return std::string(trim(kept));
}

template <class Action>
std::optional<Fault> fault_of(Agent& agent, const Action& action) {
  const auto fault = [&](Fault::Kind kind, const Error& error) {
    return Fault{kind, std::string(trim(error.message() + "\n" + last_lines(agent.take_output())))};
  };
  try {
    action();
    return std::nullopt;
  } catch (const AgentLost& lost) {
    return fault(lost.timed_out ? Fault::Kind::hang : Fault::Kind::crash, lost);
  } catch (const RequestFailed& failure) {
    return fault(Fault::Kind::refusal, failure);
  }
}

// An agent that has loaded a setup, or failed to.
struct Session {
  Session(const Probe& probe, const Setup& setup) {
    Variables variables = setup.variables;
    if (setup.drivers) {
      variables["OCL_ICD_VENDORS"] = probe.make_folder(*setup.drivers) / "";
      variables["OCL_ICD_FILENAMES"] = std::nullopt;
    }
    agent = probe.start_agent(variables);
    trial.fault = fault_of(*agent, [&] {
      const protocol::Opened opened =
          agent->open({.library = setup.library, .driver = setup.suspect}, probe.limit());
      trial.library_file = opened.library_file;
      for (const protocol::OpenedDevice& device : opened.devices)
        trial.devices.push_back({device.profile, device.platform_index});
      trial.output = last_lines(agent->take_output());
    });
  }

  std::unique_ptr<Agent> agent;
  Trial trial;
};

std::optional<Fault> judge(const Values& values) {
  std::vector<std::uint32_t> wrong;
  for (std::uint32_t i = 0; i < values.size(); ++i)
    if (values[i] != expected_at(i))
      wrong.push_back(i);
  if (wrong.empty())
    return std::nullopt;
  const std::uint32_t i = wrong.front();
  return Fault{Fault::Kind::wrong_result,
               fmt::format("every call succeeded, but {} of {} values came out wrong: [{}] is "
                           "{:#x}{}, not {:#x}",
                           wrong.size(), values.size(), i, values[i],
                           values[i] == input_at(i) ? " as it was before" : "", expected_at(i))};
}

void run_kernel(Agent& agent, std::size_t index, const std::string& name, Seconds limit,
                TriedDevice& device) {
  Values values;
  for (std::uint32_t i = 0; i < values.size(); ++i)
    values[i] = input_at(i);
  const std::string input(reinterpret_cast<const char*>(values.data()), sizeof values);
  device.fault = fault_of(agent, [&] {
    agent.build({.device = index,
                 .sources = {{fmt::format("kernel void {}{}", name, kernel_body)}},
                 .use_cache = false},
                limit);
    device.has_built = true;
    agent.launch(
        {.kernel = name,
         .global_size = {values.size()},
         .arguments = {{.kind = protocol::Argument::Kind::buffer,
                        .size = sizeof values,
                        .is_output = true}}},
        limit, [&](std::size_t, std::uint64_t) { return std::string_view(input); },
        [&](std::size_t, std::uint64_t, std::string_view piece) {
          piece.copy(reinterpret_cast<char*>(values.data()), sizeof values);
        });
  });
  if (!device.fault)
    device.fault = judge(values);
}

} // namespace

bool Trial::has_gpu() const {
  return std::any_of(devices.begin(), devices.end(),
                     [](const TriedDevice& device) { return device.profile.type() == "gpu"; });
}

std::vector<std::string> Trial::names() const {
  std::vector<std::string> all;
  all.reserve(devices.size());
  for (const TriedDevice& device : devices)
    all.push_back(device.profile.name());
  return all;
}

Trial try_loading(const Probe& probe, const Setup& setup) {
  return Session(probe, setup).trial;
}

Trial try_kernels(const Probe& probe, const Setup& setup) {
  Session session(probe, setup);
  Trial trial = session.trial;
  const std::string name = trial.devices.empty() ? "" : kernel_name(probe);
  for (std::size_t i = 0; i < trial.devices.size(); ++i) {
    TriedDevice& device = trial.devices[i];
    if (!device.profile.flag("CL_DEVICE_COMPILER_AVAILABLE"))
      continue;
    if (!session.agent->is_usable())
      session = Session(probe, setup);
    if (session.trial.names() == trial.names())
      run_kernel(*session.agent, i, name, 3 * probe.limit(), device);
    else
      device.fault = {Fault::Kind::refusal, "it was no longer listed after another device failed"};
  }
  return trial;
}

} // namespace clforge::doctor
