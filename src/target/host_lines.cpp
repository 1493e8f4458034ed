#include "target/host_lines.hpp"

#include "base/text.hpp"
#include "device/report/journal.hpp"
#include "support/run.hpp"

#include <clforge/error.hpp>

#include <algorithm>

namespace clforge {
namespace {

using device::report::split_host_address;

constexpr std::size_t max_frames = 6;

// "/src/main.c:12 (discriminator 3)", or "??:0" and "main.c:?" where it does not know.
Location location_in(std::string_view answer) {
  const std::size_t colon = answer.rfind(':');
  const auto line = std::strtoul(std::string(answer.substr(colon + 1)).c_str(), nullptr, 10);
  if (line == 0)
    return {};
  Location location = {fs::path(answer.substr(0, colon)).lexically_normal(),
                       static_cast<unsigned>(line)};
  try {
    if (is_file(location.file))
      location.source_line = line_of(read_text_file(location.file), location.line);
  } catch (const Error&) {
    return location;
  }
  return location;
}

bool is_users_line(const Finding::Frame& frame) {
  const std::string& file = frame.location.file;
  return frame.location.line != 0 && file.starts_with('/') && !file.starts_with("/usr/include/") &&
         !contains(file, "/CL/") && !contains(file, "/boost/compute/");
}

} // namespace

// Each address is answered by itself, and then by a function and a place for each frame.
void HostLines::look_up(const std::string& module, const std::vector<std::string>& offsets) {
  const auto address = [&](std::size_t index) { return module + "+" + offsets[index]; };
  for (std::size_t i = 0; i < offsets.size(); ++i)
    frames_[address(i)] = {};
  Command command = {{"addr2line", "-a", "-f", "-i", "-C", "-e", module}};
  command.words.insert(command.words.end(), offsets.begin(), offsets.end());
  command.variables["DEBUGINFOD_URLS"] = std::nullopt;
  const std::string output =
      find_program("addr2line") ? run(command, {.timeout = Seconds(30)}).output : "";
  const std::vector<std::string_view> lines = split(output, '\n');
  for (std::size_t at = 0, i = 0; i < offsets.size(); ++i) {
    std::vector<Finding::Frame>& frames = frames_[address(i)];
    for (++at; at + 1 < lines.size() && !lines[at].starts_with("0x"); at += 2)
      frames.push_back(
          {lines[at] == "??" ? "" : std::string(lines[at]), location_in(lines[at + 1])});
    frames.resize(std::max<std::size_t>(frames.size(), 1));
    if (frames.front().location.line == 0)
      frames.front().location.file = address(i);
  }
}

void HostLines::resolve(Finding& finding) {
  if (!split_host_address(finding.location.file) || finding.stack.empty())
    return;
  std::map<std::string, std::vector<std::string>> unknown;
  for (const Finding::Frame& frame : finding.stack)
    if (const auto address = split_host_address(frame.location.file);
        address && !frames_.contains(frame.location.file) && !contains(address->first, "/libc.so"))
      unknown[address->first].push_back(address->second);
  for (const auto& [module, offsets] : unknown)
    look_up(module, offsets);

  std::vector<Finding::Frame> stack;
  for (const Finding::Frame& frame : finding.stack)
    for (const Finding::Frame& each : frames_[frame.location.file])
      if (stack.empty() || stack.back().function != "main")
        stack.push_back(each);
  if (const auto own = std::find_if(stack.begin(), stack.end(), is_users_line); own != stack.end())
    stack.erase(stack.begin(), own);
  if (!stack.empty())
    finding.location = stack.front().location;
  std::erase_if(stack, [](const Finding::Frame& frame) { return frame.function.empty(); });
  stack.resize(std::min(stack.size(), max_frames));
  finding.stack = std::move(stack);
}

} // namespace clforge
