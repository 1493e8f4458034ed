#include "agent/session.hpp"

#include "agent/device_queries.hpp"
#include "agent/signatures.hpp"
#include "base/text.hpp"
#include "program/loader.hpp"

#include <unistd.h>

#include <array>

namespace clforge::agent {
namespace {

template <class T, class Getter, class... Arguments>
std::vector<T> list_ids(Getter get, Arguments... arguments) {
  cl_uint count = 0;
  if (get(arguments..., 0, nullptr, &count) != CL_SUCCESS || count == 0)
    return {};
  std::vector<T> ids(count);
  check_status(get(arguments..., count, ids.data(), nullptr), "listing platforms and devices");
  return ids;
}

std::uint64_t resident_bytes() {
  return std::stoull(words(read_file("/proc/self/statm")).at(1)) * ::sysconf(_SC_PAGESIZE);
}

} // namespace

void Session::serve(protocol::Channel& channel) {
  const protocol::Message request = channel.receive();
  if (const auto* launch = std::get_if<protocol::Launch>(&request); launch && program_.handle)
    serve_launch({*library_, current_->id, current_->context.get(), current_->queue.get()},
                 program_.handle.get(), *launch, channel);
  else
    channel.send(answer(request));
}

protocol::Message Session::answer(const protocol::Message& request) {
  try {
    if (const auto* given = std::get_if<protocol::Open>(&request); given && !library_)
      return open(*given);
    if (const auto* given = std::get_if<protocol::Build>(&request); given && library_)
      return build(*given);
    if (std::holds_alternative<protocol::GetBinary>(request) && program_.handle)
      return binary();
    return protocol::Failure{.message = "the agent got a request out of order",
                             .needs_restart = true};
  } catch (const BuildError& error) {
    // Running out of memory says nothing about the program, so no test may count it as a refusal.
    const bool is_refusal =
        error.status() != CL_OUT_OF_HOST_MEMORY && error.status() != CL_OUT_OF_RESOURCES &&
        error.status() != CL_INVALID_CONTEXT && error.status() != CL_COMPILER_NOT_AVAILABLE;
    return protocol::Failure{error.what(), error.status(), is_refusal, !is_refusal};
  } catch (const std::exception& error) {
    return protocol::Failure{error.what()};
  }
}

protocol::Opened Session::open(const protocol::Open& request) {
  if (request.protocol != protocol::version)
    throw Error("the agent belongs to another release of clforge").hint("install clforge again");
  const Library& api = library_.emplace(request.library);
  const auto platforms = list_ids<cl_platform_id>(api.clGetPlatformIDs);
  if (platforms.empty() && !request.driver.empty())
    throw Error(why_no_platform(request.driver));

  protocol::Opened reply = {api.file};
  for (unsigned platform = 0; platform < platforms.size(); ++platform) {
    const auto ids =
        list_ids<cl_device_id>(api.clGetDeviceIDs, platforms[platform], CL_DEVICE_TYPE_ALL);
    for (unsigned device = 0; device < ids.size(); ++device) {
      devices_.push_back({ids[device]});
      reply.devices.push_back({query_profile(api, ids[device]), platform, device});
    }
  }
  return reply;
}

void Session::start_using(Device& device) const {
  const Library& api = *library_;
  const std::array<cl_context_properties, 3> properties = {
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform_of(api, device.id)), 0};
  cl_int status = CL_SUCCESS;
  device.context = {
      api.clCreateContext(properties.data(), 1, &device.id, nullptr, nullptr, &status),
      api.clReleaseContext};
  check_status(status, "clCreateContext");
  device.queue = {api.clCreateCommandQueue(device.context.get(), device.id, 0, &status),
                  api.clReleaseCommandQueue};
  check_status(status, "clCreateCommandQueue");
}

protocol::Built Session::build(const protocol::Build& request) {
  program_ = {};
  current_ = &devices_.at(request.device);
  if (!current_->queue)
    start_using(*current_);

  BuildOptions options = request.options;
  options.use_cache = request.use_cache;
  if (!store_budget_)
    store_budget_.emplace(identity_of(*library_, current_->id).platform ==
                          "Portable Computing Language");
  const Loader loader(*library_, current_->context.get(), options, &*store_budget_);
  if (!request.sources.empty())
    program_ = loader.load_sources(request.sources);
  else if (is_bundle(request.binary) || is_spirv(request.binary))
    program_ = loader.load(request.binary, request.binary_name, {});
  else
    program_ = loader.load_binary(request.binary, request.binary_name);
  return {std::string(trim(program_.logs.front().text)),
          signatures_of(*library_, program_.handle.get(), current_->id), resident_bytes()};
}

protocol::Binary Session::binary() const {
  const DriverBuild driver(*library_, current_->context.get(), {});
  protocol::Binary reply = {driver.binaries_of(program_.handle.get()).front()};
  if (reply.bytes.empty())
    throw Error("the driver gives no binary for this program");
  return reply;
}

} // namespace clforge::agent
