#include "agent/launch.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <queue>

namespace clforge::agent {
namespace {

using protocol::Argument;
using Kind = Argument::Kind;

// Spare bytes after each buffer. They show a short overrun, and on a CPU driver they keep it from
// damaging the heap that later tests use.
constexpr std::size_t guard_size = 4096;
constexpr char guard_byte = '\xA7';

class DriverFailure : public Error {
public:
  DriverFailure(std::string_view action, cl_int status)
      : Error(std::string(action) + " failed with " + status_text(status)), status(status) {}

  cl_int status;
};

void check(cl_int status, std::string_view action) {
  if (status != CL_SUCCESS)
    throw DriverFailure(action, status);
}

std::array<std::size_t, 3> region_of(const protocol::ImageShape& image) {
  return {image.width, image.height, std::max<std::size_t>(image.depth, 1)};
}

class Launcher {
public:
  Launcher(const Placement& where, const protocol::Launch& launch, protocol::Channel& channel)
      : where_(where), api_(where.api), launch_(launch), channel_(channel),
        objects_(launch.arguments.size()) {
    for (const Argument& argument : launch.arguments)
      for (std::uint64_t at = 0; argument.has_content() && at < argument.size;
           at += protocol::max_data_size)
        unread_.push(protocol::piece_size(argument.size, at));
  }

  void serve(cl_program program) {
    try {
      prepare(program);
      execute();
      channel_.send(protocol::Launched{overruns()});
      for (std::size_t i = 0; i < objects_.size(); ++i)
        if (launch_.arguments[i].is_output)
          send_content(i);
    } catch (const DriverFailure& failure) {
      while (!unread_.empty())
        next_piece();
      channel_.send(protocol::Failure{failure.what(), failure.status, false, started_});
    }
  }

private:
  struct Object {
    Handle<cl_mem> memory;
    Handle<cl_sampler> sampler;
    std::size_t guard = 0;
  };

  std::string_view next_piece() {
    const std::string_view piece = channel_.receive_data(unread_.front());
    unread_.pop();
    return piece;
  }

  std::string whole_content(const Argument& argument) {
    std::string content;
    content.reserve(argument.size + guard_size);
    while (content.size() < argument.size)
      content += next_piece();
    return content;
  }

  void prepare(cl_program program) {
    cl_int status = CL_SUCCESS;
    kernel_ = {api_.clCreateKernel(program, launch_.kernel.c_str(), &status), api_.clReleaseKernel};
    check(status, "clCreateKernel");
    for (cl_uint index = 0; index < objects_.size(); ++index)
      check(set_argument(index), "clSetKernelArg for argument " + std::to_string(index));
    for (std::size_t i = 0; i < objects_.size() && api_.clEnqueueMigrateMemObjects; ++i)
      if (cl_mem memory = objects_[i].memory.get(); launch_.arguments[i].is_unset)
        check(api_.clEnqueueMigrateMemObjects(where_.queue, 1, &memory,
                                              CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED, 0, nullptr,
                                              nullptr),
              "clEnqueueMigrateMemObjects");
  }

  cl_int set_argument(cl_uint index) {
    const Argument& argument = launch_.arguments[index];
    Object& object = objects_[index];
    const auto set = [&](std::size_t size, const void* value) {
      return api_.clSetKernelArg(kernel_.get(), index, size, value);
    };
    const auto set_handle = [&](auto handle) { return set(sizeof handle, &handle); };
    switch (argument.kind) {
    case Kind::value:
      return set(argument.size, whole_content(argument).data());
    case Kind::buffer:
      make_buffer(argument, object);
      return set_handle(object.memory.get());
    case Kind::image:
      object.memory = make_image(argument);
      return set_handle(object.memory.get());
    case Kind::sampler:
      object.sampler = make_sampler(argument.sampler);
      return set_handle(object.sampler.get());
    case Kind::local:
      return set(argument.size, nullptr);
    case Kind::local_or_null:
      return set(argument.size, nullptr) == CL_SUCCESS ? CL_SUCCESS : set(sizeof(cl_mem), nullptr);
    case Kind::null:
      return set(sizeof(cl_mem), nullptr);
    }
    return CL_INVALID_VALUE;
  }

  // A small buffer is filled as it is made. A large one is never whole in the agent's own memory.
  void make_buffer(const Argument& argument, Object& object) {
    const auto largest =
        query_value<cl_ulong>(api_.clGetDeviceInfo, where_.device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    if (argument.is_guarded && argument.size + guard_size <= largest)
      object.guard = guard_size;
    const std::string guard(object.guard, guard_byte);
    const bool small = argument.size <= protocol::max_data_size;
    std::string content = small ? whole_content(argument) + guard : "";
    const cl_mem_flags access = argument.access == Argument::Access::read_only ? CL_MEM_READ_ONLY
                                : argument.access == Argument::Access::write_only
                                    ? CL_MEM_WRITE_ONLY
                                    : CL_MEM_READ_WRITE;
    cl_int status = CL_SUCCESS;
    object.memory = {api_.clCreateBuffer(
                         where_.context, access | (small ? CL_MEM_COPY_HOST_PTR : 0),
                         argument.size + guard.size(), small ? content.data() : nullptr, &status),
                     api_.clReleaseMemObject};
    check(status, "clCreateBuffer for " + size_text(argument.size));

    for (std::uint64_t offset = 0; !small && offset < argument.size + guard.size();) {
      const std::string_view piece = offset < argument.size ? next_piece() : guard;
      check(api_.clEnqueueWriteBuffer(where_.queue, object.memory.get(), CL_TRUE, offset,
                                      piece.size(), piece.data(), 0, nullptr, nullptr),
            "clEnqueueWriteBuffer");
      offset += piece.size();
    }
  }

  Handle<cl_mem> make_image(const Argument& argument) {
    const protocol::ImageShape& shape = argument.image;
    const cl_image_format format = {shape.channel_order, shape.channel_type};
    const cl_mem_flags access = !argument.is_output ? CL_MEM_READ_ONLY
                                : argument.is_input ? CL_MEM_READ_WRITE
                                                    : CL_MEM_WRITE_ONLY;
    const cl_mem_flags flags = access | CL_MEM_COPY_HOST_PTR;
    std::string content = whole_content(argument);
    const int version =
        parse_version(query_text(api_.clGetDeviceInfo, where_.device, CL_DEVICE_VERSION));
    cl_int status = CL_INVALID_OPERATION;
    cl_mem image = nullptr;
    if (version >= 120 && api_.clCreateImage) {
      cl_image_desc description = {};
      description.image_type = shape.depth ? CL_MEM_OBJECT_IMAGE3D : CL_MEM_OBJECT_IMAGE2D;
      description.image_width = shape.width;
      description.image_height = shape.height;
      description.image_depth = shape.depth;
      image =
          api_.clCreateImage(where_.context, flags, &format, &description, content.data(), &status);
    } else if (shape.depth && api_.clCreateImage3D) {
      image = api_.clCreateImage3D(where_.context, flags, &format, shape.width, shape.height,
                                   shape.depth, 0, 0, content.data(), &status);
    } else if (!shape.depth && api_.clCreateImage2D) {
      image = api_.clCreateImage2D(where_.context, flags, &format, shape.width, shape.height, 0,
                                   content.data(), &status);
    }
    check(status, "clCreateImage");
    return {image, api_.clReleaseMemObject};
  }

  Handle<cl_sampler> make_sampler(const protocol::SamplerState& state) const {
    cl_int status = CL_INVALID_OPERATION;
    cl_sampler sampler = api_.clCreateSampler && api_.clReleaseSampler
                             ? api_.clCreateSampler(where_.context, state.normalized,
                                                    state.addressing, state.filter, &status)
                             : nullptr;
    check(status, "clCreateSampler");
    return {sampler, api_.clReleaseSampler};
  }

  void execute() {
    const auto start_of = [](const std::vector<std::size_t>& sizes) {
      return sizes.empty() ? nullptr : sizes.data();
    };
    cl_event event = nullptr;
    check(api_.clEnqueueNDRangeKernel(where_.queue, kernel_.get(), launch_.global_size.size(),
                                      start_of(launch_.global_offset), launch_.global_size.data(),
                                      start_of(launch_.local_size), 0, nullptr, &event),
          "clEnqueueNDRangeKernel");
    started_ = true;
    const Handle<cl_event> owner(event, api_.clReleaseEvent);
    const cl_int waited = api_.clWaitForEvents(1, &event);
    const auto outcome =
        query_value<cl_int>(api_.clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
    check(outcome < 0 ? outcome : waited, "running the kernel");
  }

  std::string_view read_buffer(const Object& object, std::uint64_t offset, std::size_t size) {
    piece_.resize(size);
    check(api_.clEnqueueReadBuffer(where_.queue, object.memory.get(), CL_TRUE, offset, size,
                                   piece_.data(), 0, nullptr, nullptr),
          "clEnqueueReadBuffer");
    return piece_;
  }

  std::vector<protocol::Overrun> overruns() {
    std::vector<protocol::Overrun> found;
    for (std::size_t i = 0; i < objects_.size(); ++i) {
      if (objects_[i].guard == 0)
        continue;
      const std::uint64_t size = launch_.arguments[i].size;
      const auto changed =
          read_buffer(objects_[i], size, objects_[i].guard).find_first_not_of(guard_byte);
      if (changed != std::string_view::npos)
        found.push_back({i, size + changed});
    }
    return found;
  }

  void send_content(std::size_t index) {
    const Argument& argument = launch_.arguments[index];
    if (argument.kind == Kind::image) {
      const std::array<std::size_t, 3> origin = {};
      piece_.resize(argument.size);
      check(api_.clEnqueueReadImage(where_.queue, objects_[index].memory.get(), CL_TRUE,
                                    origin.data(), region_of(argument.image).data(), 0, 0,
                                    piece_.data(), 0, nullptr, nullptr),
            "clEnqueueReadImage");
      return channel_.send_data(piece_);
    }
    for (std::uint64_t offset = 0; offset < argument.size; offset += protocol::max_data_size)
      channel_.send_data(
          read_buffer(objects_[index], offset, protocol::piece_size(argument.size, offset)));
  }

  const Placement& where_;
  const Library& api_;
  const protocol::Launch& launch_;
  protocol::Channel& channel_;
  Handle<cl_kernel> kernel_;
  std::vector<Object> objects_;
  std::string piece_;
  std::queue<std::size_t> unread_; // The sizes of the pieces that are still to come.
  bool started_ = false;
};

} // namespace

void serve_launch(const Placement& where, cl_program program, const protocol::Launch& launch,
                  protocol::Channel& channel) {
  Launcher(where, launch, channel).serve(program);
}

} // namespace clforge::agent
