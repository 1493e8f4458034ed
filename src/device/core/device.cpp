#include "device/core/device.hpp"

#include "base/text.hpp"
#include "device/builtins/library.hpp"
#include "device/jit/run/team.hpp"
#include "device/report/report.hpp"
#include "device/settings.hpp"
#include "device/zeros.hpp"

#include <clforge/error.hpp>

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>

namespace clforge::device::core {
namespace {

using Names = std::vector<std::string>;

constexpr cl_device_type any_type =
    CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR;
constexpr std::uint64_t kib = 1024;
constexpr std::uint64_t mib = 1024 * kib;

struct LimitRule {
  cl_device_info query;
  const char* name;
  std::size_t width;
  std::uint64_t own;
  std::uint64_t least;
  std::uint64_t most;
  bool is_of_images = false;
};

// The device's own limits are above those of real ones, so that any program runs.
std::vector<LimitRule> limit_rules() {
  const std::uint64_t memory =
      static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES)) * ::sysconf(_SC_PAGESIZE) / mib * mib;
  constexpr std::uint64_t most_memory = mib * mib;
  constexpr std::uint64_t alignment_bits = largest_type_size * 8;
#define LIMIT(query, type, ...)                                                                    \
  LimitRule {                                                                                      \
    query, #query, sizeof(type), __VA_ARGS__                                                       \
  }
  return {LIMIT(CL_DEVICE_MAX_COMPUTE_UNITS, cl_uint, jit::core_count(), 1, 4096),
          LIMIT(CL_DEVICE_MAX_WORK_GROUP_SIZE, size_t, 1024, 1, 4096),
          LIMIT(CL_DEVICE_GLOBAL_MEM_SIZE, cl_ulong, memory / 2, 1, most_memory),
          LIMIT(CL_DEVICE_MAX_MEM_ALLOC_SIZE, cl_ulong, memory / 4, 1, most_memory),
          LIMIT(CL_DEVICE_LOCAL_MEM_SIZE, cl_ulong, 256 * kib, 0, 64 * mib),
          LIMIT(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, cl_ulong, 128 * mib, 0, most_memory),
          LIMIT(CL_DEVICE_MAX_CONSTANT_ARGS, cl_uint, 64, 0, 4096),
          LIMIT(CL_DEVICE_MAX_PARAMETER_SIZE, size_t, 32 * kib, 0, mib),
          LIMIT(CL_DEVICE_MEM_BASE_ADDR_ALIGN, cl_uint, alignment_bits, alignment_bits, mib),
          LIMIT(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, size_t, 64 * mib, 0, 1024 * mib),
          LIMIT(CL_DEVICE_MAX_SAMPLERS, cl_uint, 32, 0, 4096, true),
          LIMIT(CL_DEVICE_MAX_READ_IMAGE_ARGS, cl_uint, 256, 0, 4096, true),
          LIMIT(CL_DEVICE_MAX_WRITE_IMAGE_ARGS, cl_uint, 128, 0, 4096, true),
          LIMIT(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, cl_uint, 128, 0, 4096, true),
          LIMIT(CL_DEVICE_IMAGE2D_MAX_WIDTH, size_t, 32 * kib, 0, mib, true),
          LIMIT(CL_DEVICE_IMAGE2D_MAX_HEIGHT, size_t, 32 * kib, 0, mib, true),
          LIMIT(CL_DEVICE_IMAGE3D_MAX_WIDTH, size_t, 16 * kib, 0, mib, true),
          LIMIT(CL_DEVICE_IMAGE3D_MAX_HEIGHT, size_t, 16 * kib, 0, mib, true),
          LIMIT(CL_DEVICE_IMAGE3D_MAX_DEPTH, size_t, 16 * kib, 0, mib, true),
          LIMIT(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, size_t, 256 * mib, 0, 1024 * mib, true),
          LIMIT(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, size_t, 2 * kib, 0, mib, true)};
#undef LIMIT
}

std::optional<std::uint64_t> limit_from_variable(const LimitRule& rule) {
  const std::string name = replace_all(rule.name, "CL_DEVICE_", variable_prefix);
  const std::string text(trim(environment_variable(name.c_str())));
  if (text.empty())
    return std::nullopt;
  std::uint64_t value = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (failure != std::errc() || *end != '\0' || value < rule.least || value > rule.most)
    throw Error(fmt::format("{} is `{}`", name, text))
        .hint(fmt::format("give a whole number from {} to {}", rule.least, rule.most));
  return value;
}

cl_device_type type_from_variable() {
  const std::string name = lower(trim(environment_variable(type_variable)));
  if (name.empty() || name == "cpu")
    return CL_DEVICE_TYPE_CPU;
  if (name == "gpu")
    return CL_DEVICE_TYPE_GPU;
  if (name == "accelerator")
    return CL_DEVICE_TYPE_ACCELERATOR;
  if (name == "any")
    return any_type;
  throw Error(fmt::format("{} is `{}`", type_variable, name))
      .hint("use cpu, gpu, accelerator or any");
}

// Empty if there is none to take on.
DeviceProfile profile_from_variable() {
  const std::string text = environment_variable(profile_variable);
  try {
    return text.empty() ? DeviceProfile() : profile_from_text(text);
  } catch (const Error& error) {
    throw Error(fmt::format("{} holds no device profile", profile_variable))
        .because(error.message())
        .hint("let `--profile` set it");
  }
}

// A device from before OpenCL 3.0 lists no features, but has those that its other queries imply.
bool offers(const DeviceProfile& model, const std::string& name) {
  if (model.has_extension(name) || model.lists("CL_DEVICE_OPENCL_C_FEATURES", name))
    return true;
  if (name == "__opencl_c_images")
    return model.flag("CL_DEVICE_IMAGE_SUPPORT");
  if (name == "__opencl_c_int64")
    return model.text("CL_DEVICE_PROFILE") != "EMBEDDED_PROFILE" ||
           model.has_extension("cles_khr_int64");
  if (name == "__opencl_c_fp64" || name == "__opencl_c_fp16" || name == "__opencl_c_subgroups" ||
      name == "__opencl_c_3d_image_writes")
    return model.has_extension(replace_all(name, "__opencl_c_", "cl_khr_"));
  return name.starts_with("__opencl_c_") && model.api_version() < 300 &&
         model.language_version() == 200;
}

} // namespace

const Device& Device::get() {
  static const Device device;
  return device;
}

Device::Device() : type_(type_from_variable()) {
  report::checks(); // A malformed variable is refused here, with the others.
  const DeviceProfile model = profile_from_variable();
  const std::string name = device_name;
  profile_.info = {{"CL_DEVICE_NAME", model.name().empty() ? name : name + " as " + model.name()},
                   {"CL_PLATFORM_NAME", std::string(platform_name)},
                   {"CL_DEVICE_VERSION", std::string("OpenCL 3.0 clforge")},
                   {"CL_DEVICE_ADDRESS_BITS", std::uint64_t{64}},
                   {"CL_DEVICE_ENDIAN_LITTLE", true}};
  set_features(model);
  set_limits(model);

  compiler_profile_ = profile_;
  if (model.info.empty() || model.supports_language(200))
    std::get<Names>(compiler_profile_.info["CL_DEVICE_OPENCL_C_ALL_VERSIONS"]).emplace_back("2.0");
}

void Device::set_features(const DeviceProfile& model) {
  const bool is_own = model.info.empty();
  // What the builtins offer, and what the compiler adds to that.
  const auto shared = [&](Names names, const char* compilers) {
    names.emplace_back(compilers);
    std::erase_if(names, [&](const std::string& name) { return !is_own && !offers(model, name); });
    return names;
  };
  Names extensions = shared(builtins::extensions(), "cl_ext_cxx_for_opencl");
  const Names features = shared(builtins::features(), "__opencl_c_program_scope_global_variables");
  const bool is_embedded = model.text("CL_DEVICE_PROFILE") == "EMBEDDED_PROFILE";
  if (is_embedded && offers(model, "__opencl_c_int64"))
    extensions.emplace_back("cles_khr_int64");
  extensions.emplace_back("cl_khr_icd");

  Names versions;
  for (const int version : {100, 110, 120, 300})
    if (is_own || model.supports_language(version))
      versions.push_back(version_text(version));
  const int language = is_own ? 120 : std::min(120, model.language_version());

  has_images_ = is_own || model.flag("CL_DEVICE_IMAGE_SUPPORT");
  has_non_uniform_groups_ = is_own || model.language_version() == 200 ||
                            model.flag("CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT");
  profile_.info.insert(
      {{"CL_DEVICE_PROFILE", std::string(is_embedded ? "EMBEDDED_PROFILE" : "FULL_PROFILE")},
       {"CL_DEVICE_EXTENSIONS", extensions},
       {"CL_DEVICE_OPENCL_C_FEATURES", features},
       {"CL_DEVICE_OPENCL_C_ALL_VERSIONS", versions},
       {"CL_DEVICE_OPENCL_C_VERSION", "OpenCL C " + version_text(language) + " clforge"},
       {"CL_DEVICE_IMAGE_SUPPORT", has_images_},
       {"CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT", has_non_uniform_groups_}});
}

void Device::set_limits(const DeviceProfile& model) {
  for (const LimitRule& rule : limit_rules()) {
    const std::uint64_t modelled = model.info.contains(rule.name)
                                       ? std::clamp(model.number(rule.name), rule.least, rule.most)
                                       : rule.own;
    const bool is_absent = (rule.is_of_images && !has_images_) ||
                           (rule.query == CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS &&
                            !has_feature("__opencl_c_read_write_images")) ||
                           (rule.query == CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE &&
                            !has_feature("__opencl_c_program_scope_global_variables"));
    const std::uint64_t value = is_absent ? 0 : limit_from_variable(rule).value_or(modelled);
    limits_[rule.query] = {value, rule.width};
    profile_.info[rule.name] = value;
  }

  const std::uint64_t group = limit(CL_DEVICE_MAX_WORK_GROUP_SIZE);
  std::vector<std::uint64_t> sizes = model.numbers("CL_DEVICE_MAX_WORK_ITEM_SIZES");
  sizes.resize(item_sizes_.size(), group);
  for (std::size_t i = 0; i < sizes.size(); ++i)
    item_sizes_[i] = sizes[i] = std::clamp<std::uint64_t>(sizes[i], 1, group);
  profile_.info["CL_DEVICE_MAX_WORK_ITEM_SIZES"] = sizes;
}

std::optional<Device::Limit> Device::find_limit(cl_device_info query) const {
  const auto entry = limits_.find(query);
  return entry == limits_.end() ? std::nullopt : std::optional(entry->second);
}

bool Device::answers(cl_device_type request) const {
  return type_ == any_type || (request & (type_ | CL_DEVICE_TYPE_DEFAULT));
}

} // namespace clforge::device::core
