#include "doctor/inventory.hpp"

#include "base/text.hpp"
#include "doctor/icd_files.hpp"
#include "target/builtin.hpp"

#include <algorithm>

namespace clforge::doctor {
namespace {

using Place = Candidate::Place;

constexpr std::size_t max_icd_size = 16384;

Paths other_prefixes(const Probe& probe) {
  Paths prefixes = {"/", "/usr", "/usr/local", "/opt/*", "/run/opengl-driver"};
  if (const fs::path conda = probe.variable("CONDA_PREFIX"); !conda.empty())
    prefixes.push_back(conda);
  if (const fs::path home = probe.variable("HOME"); !home.empty())
    prefixes.insert(prefixes.end(),
                    {home / ".local", home / ".nix-profile", home / ".guix-profile"});
  for (const char* variable : {"PATH", "LD_LIBRARY_PATH"})
    for (const fs::path& folder : probe.list(variable))
      if (folder.is_absolute())
        prefixes.push_back((folder / "").parent_path().parent_path());
  return prefixes;
}

class Search {
public:
  Search(const Probe& probe, Inventory found) : probe_(probe), found_(std::move(found)) {}

  // A folder, an `.icd` file or a library. Says whether it was a folder.
  bool add_named(const fs::path& path, const std::string& variable = "") {
    const auto file = probe_.first({path}, max_icd_size);
    if (file && file->is_folder) {
      found_.folder_refusal = file->refusal;
      add_files({path / "*.icd"}, Place::registered);
    } else if (path.extension() == ".icd" && file)
      add_files({path}, Place::registered);
    else if (file || contains(path.filename().native(), ".so"))
      add({.name = path.filename(), .variable = variable, .library = path});
    return file ? file->is_folder : !path.has_extension();
  }

  // As ocl-icd and Khronos's loader each do it.
  void follow_loader() {
    const Loader& loader = found_.loader;
    fs::path base = loader.folder;
    if (const auto path = setting("OPENCL_VENDOR_PATH", loader.reads_vendor_path); !path.empty())
      base = path;
    const fs::path vendors = setting(vendors_variable, loader.reads_vendors);
    if (vendors.empty() && loader.reads_vendors && !loader.is_ocl_icd &&
        probe_.is_set(vendors_variable))
      found_.diverting.emplace_back(vendors_variable); // Khronos's then finds no folder.
    else if (vendors.empty())
      follow(base);
    else if (loader.is_ocl_icd && !vendors.has_parent_path() && probe_.first({base / vendors}))
      follow(base / vendors);
    else
      follow(vendors);
    found_.lacks_slash = loader.needs_slash && vendors.has_filename() && !found_.candidates.empty();
    for (const fs::path& library : loader.reads_filenames ? probe_.list(filenames) : Paths())
      add({.name = library.filename(), .variable = filenames, .library = library});

    if (!found_.folder.empty())
      add_files({found_.folder / "*"}, Place::misnamed);
    if (!found_.diverting.empty())
      add_files({loader.folder / "*.icd", base / "*.icd"}, Place::hidden);
  }

  void look_further() {
    Paths patterns;
    for (const fs::path& prefix : other_prefixes(probe_))
      patterns.push_back(prefix / "etc/OpenCL/vendors/*.icd");
    add_files(patterns, Place::other_prefix);

    found_.recognised = find_installed_drivers(probe_);
    for (const File& driver : found_.recognised)
      if (std::none_of(
              found_.candidates.begin(), found_.candidates.end(),
              [&](const Candidate& known) { return is_same_family(known.library, driver.path); }))
        add({.place = Place::unregistered, .name = driver.path.filename(), .library = driver.path});
    for (const fs::path& library : probe_.list(filenames))
      add({Place::unregistered, library.filename(), {}, filenames, library});
  }

  Inventory take() { return std::move(found_); }

private:
  static constexpr const char* filenames = "OCL_ICD_FILENAMES";
  static constexpr const char* vendors_variable = "OCL_ICD_VENDORS";

  // Khronos's loader takes nothing but a folder.
  void follow(const fs::path& path) {
    if (!found_.loader.is_ocl_icd && !probe_.first({path / "."}))
      found_.folder = path.has_extension() ? "" : path;
    else if (add_named(path, vendors_variable))
      found_.folder = path;
  }

  fs::path setting(const char* variable, bool is_read) {
    std::string value = is_read ? probe_.variable(variable) : "";
    if (!value.empty())
      found_.diverting.emplace_back(variable);
    return value;
  }

  void add_files(const Paths& patterns, Place place) {
    for (const File& icd : probe_.look(patterns, max_icd_size)) {
      const bool is_known = std::any_of(
          found_.candidates.begin(), found_.candidates.end(),
          [&](const Candidate& known) { return known.icd && known.icd->real == icd.real; });
      const std::string library = library_meant_by(icd.start);
      if (!icd.is_folder && (place == Place::registered || (!is_known && contains(library, ".so"))))
        add({place, icd.path.filename(), icd, "", library});
    }
  }

  void add(Candidate candidate) {
    if (!candidate.library.empty())
      candidate.file = probe_.find_library(candidate.library);
    // The library of PREFIX/etc/OpenCL/vendors may be on no search path.
    if (!candidate.file && candidate.place == Place::other_prefix) {
      const fs::path folder = candidate.icd->path.parent_path() / "../../../lib";
      candidate.file = probe_.find_library((folder / candidate.library).lexically_normal());
      candidate.library = candidate.file.value_or(File()).path;
    }
    const auto is_same = [&](const Candidate& known) { return known.is_same_driver(candidate); };
    if (candidate.is_registered() ||
        (candidate.file && probe_.is_loadable(*candidate.file) &&
         std::none_of(found_.candidates.begin(), found_.candidates.end(), is_same)))
      found_.candidates.push_back(std::move(candidate));
  }

  const Probe& probe_;
  Inventory found_;
};

} // namespace

bool Candidate::is_same_driver(const Candidate& other) const {
  return file && other.file ? file->real == other.file->real
                            : !library.empty() && library == other.library;
}

bool Inventory::has_device() const {
  return std::any_of(candidates.begin(), candidates.end(), [](const Candidate& candidate) {
    return candidate.is_registered() && !candidate.trial.devices.empty();
  });
}

Inventory take_inventory(const Probe& probe, const Loader& loader) {
  Search search(probe, {loader});
  const Paths named = probe.named_drivers();
  for (const fs::path& path : named)
    search.add_named(path == builtin_name ? fs::path(builtin_registration().named_library) : path);
  if (named.empty())
    search.follow_loader();
  return search.take();
}

Inventory with_other_places(const Probe& probe, Inventory inventory) {
  Search search(probe, std::move(inventory));
  search.look_further();
  return search.take();
}

} // namespace clforge::doctor
