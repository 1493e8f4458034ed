#include "doctor/loader.hpp"

#include "base/text.hpp"
#include "doctor/commands.hpp"
#include "doctor/libraries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>

namespace clforge::doctor {
namespace {

// A loader is far smaller. What is larger is a driver, and its text says nothing of use.
constexpr std::size_t max_loader_size = std::size_t{4} << 20;

Loader read_loader(const Probe& probe, const fs::path& file) {
  return Loader::of(file, probe.first({file}, max_loader_size).value_or(File()).start);
}

// The string need not have a NUL before it: in CUDA's loader it follows machine code.
fs::path vendors_folder_in(std::string_view bytes) {
  for (std::string_view text : split(bytes, '\0')) {
    if (text.ends_with('/'))
      text.remove_suffix(1);
    if (!text.ends_with("/vendors"))
      continue;
    const auto control =
        std::find_if(text.rbegin(), text.rend(), [](unsigned char c) { return std::iscntrl(c); });
    return text.substr(text.find('/', text.rend() - control));
  }
  return {};
}

// The distribution's own stands directly in a folder such as /usr/lib/x86_64-linux-gnu.
std::optional<File> system_loader(const Probe& probe) {
  for (const File& file : probe.look(
           {"/usr/lib/*/libOpenCL.so.1", "/usr/lib64/libOpenCL.so.1", "/usr/lib/libOpenCL.so.1"},
           Abi::header_size))
    if (const std::string folder = file.path.parent_path().filename();
        probe.is_loadable(file) && (folder.starts_with("lib") || contains(folder, "-linux-")))
      return file;
  return std::nullopt;
}

// How to get the system's loader in the place of the one that is found first.
Remedy prefer(const Probe& probe, const File& system) {
  const Paths search_path = probe.list("LD_LIBRARY_PATH");
  const auto first = probe.find_library(loader_name);
  if (first && first->real != system.real &&
      std::any_of(search_path.begin(), search_path.end(),
                  [&](const fs::path& folder) { return folder / loader_name == first->path; }))
    return {"take its folder out of LD_LIBRARY_PATH",
            drop_command(probe, "LD_LIBRARY_PATH", first->path.parent_path())};
  return {"it comes from a run path or from /etc/ld.so.conf.d; remove it there, or start programs "
          "with the system's loader",
          export_command("LD_PRELOAD", system.path)};
}

Problem unusable_loader(const Probe& probe, const std::string& name, const Fault& fault) {
  const auto found = probe.find_library(name);
  const auto system = system_loader(probe);
  const std::string detail = linker_message(fault.text);
  if (found && system && found->real != system->real)
    return {"loader",
            "shadowed-loader",
            Severity::error,
            fmt::format("`{}` shadows the system's OpenCL loader, and does not load",
                        found->path.native()),
            detail,
            {prefer(probe, *system)}};
  const bool is_there = found && (probe.is_loadable(*found) || !Abi::of(found->start));
  return {"loader",
          is_there ? "broken-loader" : "no-loader",
          Severity::error,
          is_there ? fmt::format("the OpenCL loader `{}` does not load", found->path.native())
                   : fmt::format("there is no OpenCL loader, `{}`", name),
          detail,
          {is_there ? Remedy{"install the system's again, and remove this one if it is another",
                             reinstall_command(probe, loader_package)}
                    : Remedy{"install one", install_command(probe, loader_package)},
           {"or, without root, build Khronos's", sdk_command}}};
}

} // namespace

Loader Loader::of(const fs::path& file, std::string_view bytes) {
  return {.file = file,
          .is_ocl_icd = contains(bytes, "OCL_ICD_PLATFORM_SORT"),
          .reads_vendors = contains(bytes, "OCL_ICD_VENDORS"),
          .reads_vendor_path = contains(bytes, "OPENCL_VENDOR_PATH"),
          .reads_filenames = contains(bytes, "OCL_ICD_FILENAMES"),
          .needs_slash = contains(bytes, "%s%s") && !contains(bytes, "%s/%s"),
          .folder = vendors_folder_in(bytes)};
}

Loader Loader::usual() {
  return {.is_ocl_icd = true,
          .reads_vendors = true,
          .reads_vendor_path = true,
          .folder = usual_vendors_folder};
}

std::optional<Loader> examine_loader(const Probe& probe, const std::string& name, Report& report) {
  const Trial trial = try_loading(probe, {name, std::vector<std::string>()});
  // A library that dies without any driver given to it has found its own. Their trial will tell.
  const fs::path file =
      trial.is_fatal() ? probe.find_library(name).value_or(File()).real : trial.library_file;
  if (file.empty()) {
    report.steps.push_back({Step::Status::broken, "loader", name});
    report.problems.push_back(unusable_loader(probe, name, trial.fault.value_or(Fault())));
    return std::nullopt;
  }
  Loader loader = read_loader(probe, file);
  report.steps.push_back({Step::Status::ok, "loader", file,
                          loader.folder.empty() ? "a driver on its own"
                          : loader.is_ocl_icd   ? "ocl-icd"
                                                : "Khronos's, or one made from it"});
  return loader;
}

Report examine_shadowing(const Probe& probe, const Loader& loader) {
  const auto system = system_loader(probe);
  if (!system || system->real == loader.file)
    return {};
  auto own = std::async(std::launch::async, [&] { return try_loading(probe, {loader.file}); });
  Trial lost = try_loading(probe, {system->path});
  const std::vector<std::string> shown = own.get().names();
  std::erase_if(lost.devices, [&](const TriedDevice& device) {
    return std::find(shown.begin(), shown.end(), device.profile.name()) != shown.end();
  });
  Problem problem = {"loader", "shadowed-loader", Severity::note,
                     fmt::format("`{}` shadows the system's OpenCL loader, `{}`",
                                 loader.file.native(), system->path.native()),
                     "it hides no device"};
  if (!lost.devices.empty()) {
    problem.severity = error_if(shown.empty() || lost.has_gpu());
    problem.detail = "only the system's shows " + join(lost.names(), ", ");
    problem.remedies = {prefer(probe, *system)};
  }
  return {{}, {problem}};
}

Problem no_link_library(const Probe& probe, const Loader& loader, Severity severity) {
  const fs::path name = loader.file.parent_path() / loader_name;
  const fs::path link = system_loader(probe).value_or(File{"/usr/lib/"}).path.parent_path();
  return {"loader",
          "no-link-library",
          severity,
          "there is `libOpenCL.so.1`, but no `libOpenCL.so`",
          "linking with -lOpenCL needs that name, and some programs load it as they run",
          {{"install the loader's development package",
            install_command(probe, {"ocl-icd-opencl-dev", "ocl-icd-devel", "ocl-icd"})},
           {"or make the link",
            as_owner_of(probe, link, {{"ln", "-s", name, link / "libOpenCL.so"}})}}};
}

} // namespace clforge::doctor
