#pragma once

// Every driver that a machine has, and whether its loader can see it.

#include "doctor/commands.hpp"
#include "doctor/known_drivers.hpp"
#include "doctor/loader.hpp"

namespace clforge::doctor {

struct Candidate {
  enum class Place {
    registered,   // The loader is told of it.
    misnamed,     // Its file is in the loader's folder, but does not end in `.icd`.
    hidden,       // A variable sends the loader elsewhere.
    other_prefix, // Its `.icd` file is in a folder that the loader does not know.
    unregistered, // It has no `.icd` file.
  };

  Place place = Place::registered;
  std::string name;         // Its `.icd` file's, or else its library's.
  std::optional<File> icd;  // Without one,
  std::string variable;     // this may have named the library.
  std::string library;      // What was meant, even if the file is malformed. May be empty.
  std::optional<File> file; // What that leads to.
  Trial trial;

  bool is_registered() const { return place == Place::registered; }
  // Set aside, as doctor advises for one that does harm.
  bool is_disabled() const { return name.ends_with(disabled_suffix); }
  bool is_same_driver(const Candidate& other) const;
  // The `.icd` file's path, or the library's.
  std::string origin() const { return icd ? icd->path.string() : library; }
};

struct Inventory {
  Loader loader;
  // Where the loader looks for `.icd` files. Empty if it is sent to one file or library.
  fs::path folder;
  std::string folder_refusal;         // Why that cannot be listed.
  std::vector<std::string> diverting; // The variables that send it away from its own folder.
  bool lacks_slash = false;           // The loader needs one after OCL_ICD_VENDORS.
  std::vector<Candidate> candidates;  // The registered ones come first.
  std::vector<File> recognised;

  // Whether a registered driver lists a device, going by the trials.
  bool has_device() const;
};

// What is in the loader's folders, or else just the drivers that the environment names.
Inventory take_inventory(const Probe& probe, const Loader& loader);
// Adds the drivers that are under other prefixes, or have no `.icd` file.
Inventory with_other_places(const Probe& probe, Inventory inventory);

} // namespace clforge::doctor
