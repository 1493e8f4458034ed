#include "device/api/capture.hpp"

#include "base/descriptor.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "device/captured_launch.hpp"
#include "device/settings.hpp"
#include "program/includes.hpp"

#include <fcntl.h>

namespace clforge::device::api {
namespace {

using Kind = protocol::Argument::Kind;

// Counts this launch.
bool is_chosen(const fs::path& folder) {
  const Descriptor count(
      ::open((folder / launch_count_file).c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  return count && ::write(count.get(), ".", 1) == 1 &&
         std::to_string(::lseek(count.get(), 0, SEEK_CUR)) ==
             environment_variable(capture_number_variable);
}

std::string_view bytes_at(const void* data, std::size_t size) {
  return {static_cast<const char*>(data), size};
}

// An image's rows are packed into `storage`.
std::string_view content_of(const Argument& argument, std::string& storage) {
  if (const auto* value = std::get_if<std::vector<std::byte>>(&argument))
    return bytes_at(value->data(), value->size());
  if (const auto* buffer = std::get_if<BufferArgument>(&argument))
    return bytes_at(buffer->data, buffer->data ? buffer->size : 0);
  storage.clear();
  if (const auto* image = std::get_if<clforge_image>(&argument))
    for (std::size_t z = 0; z < image->depth; ++z)
      for (std::size_t y = 0; y < image->height; ++y)
        storage += bytes_at(image->data + z * image->slice_pitch + y * image->row_pitch,
                            image->width * image->pixel_size);
  return storage;
}

CapturedArgument describe(const Parameter& parameter, const Argument& argument, std::size_t size) {
  CapturedArgument out = {parameter.name, parameter.base_type_name, Kind::value, size};
  if (const auto* buffer = std::get_if<BufferArgument>(&argument)) {
    out.kind = size == 0 ? Kind::null : Kind::buffer;
    out.address = reinterpret_cast<std::uintptr_t>(buffer->data);
  } else if (const auto* local = std::get_if<LocalArgument>(&argument)) {
    out.kind = Kind::local;
    out.size = local->size;
  } else if (const auto* sampler = std::get_if<SamplerArgument>(&argument)) {
    out.kind = Kind::sampler;
    out.sampler_bits = sampler->bits;
  } else if (const auto* image = std::get_if<clforge_image>(&argument)) {
    out.kind = Kind::image;
    out.address = reinterpret_cast<std::uintptr_t>(image->data);
    out.image_size = {image->width, image->height, image->depth};
    out.image_format = {image->channel_order, image->channel_type};
  }
  return out;
}

class Capture {
public:
  Capture(const core::Kernel& kernel, const Range& range)
      : program_(kernel.program), options_(kernel.program->state().options),
        parameters_(kernel.signature().parameters), range_(range) {
    for (const auto& argument : kernel.arguments())
      values_.push_back(argument->value);
  }

  // Whatever fails here, the application goes on.
  void run(const core::Event::Work& work) const {
    if (!is_chosen(folder_))
      return work();
    std::vector<std::string> hashes;
    const bool has_inputs = attempt([&] { save(inputs(hashes)); });
    work();
    if (has_inputs)
      attempt([&] { save_outputs(hashes); });
  }

private:
  CapturedLaunch inputs(std::vector<std::string>& hashes) const {
    if (program_->origin != core::Program::Origin::source)
      throw Error("its program came from a binary or a link, so the device has no source to save");
    const BuildFlags flags = BuildFlags::parse({options_});
    const auto inlined = inline_includes({{program_->source, "<source>", "."}}, flags);
    if (!inlined || inlined->has_computed_include)
      throw Error("its program includes files in a way that cannot be put into one");
    const auto first = [&](const std::array<std::size_t, 3>& sizes) {
      return std::vector(sizes.begin(), sizes.begin() + range_.dimensions);
    };
    CapturedLaunch launch = {"",
                             inlined->text,
                             flags.for_driver,
                             first(range_.global_size),
                             first(range_.local_size),
                             first(range_.global_offset)};
    std::string storage;
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const std::string_view content = content_of(values_[i], storage);
      write_file(folder_ / content_file(i, false), content);
      hashes.push_back(hash_of(content));
      launch.arguments.push_back(describe(parameters_[i], values_[i], content.size()));
    }
    return launch;
  }

  void save_outputs(const std::vector<std::string>& hashes) const {
    std::string storage;
    for (std::size_t i = 0; i < values_.size(); ++i)
      if (const auto content = content_of(values_[i], storage); hash_of(content) != hashes[i])
        write_file(folder_ / content_file(i, true), content);
  }

  void save(const CapturedLaunch& launch) const {
    std::string bytes;
    nlohmann::json::to_cbor(launch, bytes);
    write_file(folder_ / launch_file, bytes);
  }

  bool attempt(const std::function<void()>& step) const {
    try {
      step();
      return true;
    } catch (const Error& error) {
      ::unlink((folder_ / launch_file).c_str());
      for (std::size_t i = 0; i < values_.size(); ++i) // The disk may be full.
        ::unlink((folder_ / content_file(i, false)).c_str());
      save({error.message() + (error.cause().empty() ? "" : ": " + error.cause())});
      return false;
    }
  }

  fs::path folder_ = environment_variable(capture_folder_variable);
  std::shared_ptr<core::Program> program_;
  std::string options_;
  std::vector<Parameter> parameters_;
  Range range_;
  std::vector<Argument> values_;
};

} // namespace

bool wants_capture_of(const core::Kernel& kernel) {
  static const std::string name = environment_variable(capture_kernel_variable);
  return kernel.signature().name == name;
}

core::Event::Work with_capture(core::Event::Work work, const core::Kernel& kernel,
                               const Range& range) {
  return [work = std::move(work), capture = Capture(kernel, range)] { capture.run(work); };
}

} // namespace clforge::device::api
