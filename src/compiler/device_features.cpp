#include "compiler/device_features.hpp"

#include <algorithm>

namespace clforge::compiler {
namespace {

void pair_up(std::set<std::string>& names, const std::string& one, const std::string& other) {
  if (names.contains(one) || names.contains(other))
    names.insert({one, other});
}

} // namespace

DeviceFeatures::DeviceFeatures(const DeviceProfile& profile, const Language& asked)
    : language(asked.version != 0
                   ? asked
                   : Language::named(version_text(std::min(profile.language_version(), 120)))),
      has_language(profile.supports_language(language.version) ||
                   (language.is_cxx && profile.has_extension("cl_ext_cxx_for_opencl"))),
      images(profile.flag("CL_DEVICE_IMAGE_SUPPORT")) {
  for (const char* query : {"CL_DEVICE_EXTENSIONS", "CL_DEVICE_OPENCL_C_FEATURES"})
    for (const std::string& name : profile.list(query))
      names.insert(name);

  const bool embedded = profile.text("CL_DEVICE_PROFILE") == "EMBEDDED_PROFILE";
  int64 = !embedded || names.contains("cles_khr_int64") || names.contains("__opencl_c_int64");

  if (language.version == 200) // What 3.0 made optional was part of 2.0.
    for (const char* feature :
         {"atomic_order_acq_rel", "atomic_order_seq_cst", "atomic_scope_device",
          "atomic_scope_all_devices", "device_enqueue", "generic_address_space", "pipes",
          "program_scope_global_variables", "read_write_images", "work_group_collective_functions"})
      names.insert(std::string("__opencl_c_") + feature);
  pair_up(names, "cl_khr_fp64", "__opencl_c_fp64");
  pair_up(names, "cl_khr_3d_image_writes", "__opencl_c_3d_image_writes");
  if (images)
    names.insert("__opencl_c_images");
  else
    for (const char* name : {"__opencl_c_images", "__opencl_c_read_write_images",
                             "__opencl_c_3d_image_writes", "cl_khr_3d_image_writes"})
      names.erase(name);

  macros = {"-D__OPENCL_VERSION__=" + std::to_string(profile.api_version()), "-U__IMAGE_SUPPORT__"};
  if (images)
    macros.emplace_back("-D__IMAGE_SUPPORT__=1");
  if (embedded)
    macros.emplace_back("-D__EMBEDDED_PROFILE__=1");
  if (!int64)
    macros.emplace_back("-U__opencl_c_int64");
  if (profile.info.contains("CL_DEVICE_ENDIAN_LITTLE") && !profile.flag("CL_DEVICE_ENDIAN_LITTLE"))
    macros.emplace_back("-U__ENDIAN_LITTLE__");
  if (const auto size = profile.number("CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE");
      size != 0 && language.version >= 200)
    macros.push_back("-DCL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE=" + std::to_string(size));
}

bool DeviceFeatures::is_macro(const std::string& name) const {
  return std::all_of(name.begin(), name.end(),
                     [](unsigned char c) { return std::isalnum(c) || c == '_'; }) &&
         (name.starts_with("cl") || (name.starts_with("__") && language.version >= 300));
}

} // namespace clforge::compiler
