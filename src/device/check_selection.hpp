#pragma once

// Which checks the built-in device makes. The command and the device both read this.

#include "base/text.hpp"

#include <clforge/error.hpp>

#include <array>

namespace clforge::device {

struct Checks {
  bool bounds = false;
  bool races = false;
  bool same_value = false; // Writes of one value count as a race too.
  bool barriers = false;
  bool uninitialized = false;
  bool division = false;
  bool api = false;
  bool leaks = false;

  bool in_kernels() const {
    return bounds || races || same_value || barriers || uninitialized || division;
  }

  // Names with commas between them. `all` is everything but `same-value`. Throws for other names.
  static Checks parse(std::string_view list) {
    Checks checks;
    for (const std::string_view item : split(list, ',')) {
      const std::string word = lower(trim(item));
      bool is_known = word.empty() || word == "none";
      for (const auto& [name, member] : names())
        if (word == name || (word == "all" && member != &Checks::same_value))
          is_known = checks.*member = true;
      if (!is_known)
        throw Error("there is no check " + in_quotes(trim(item)))
            .hint("the checks are all, none, " +
                  replace_all(parse("all,same-value").text(), ",", ", "));
    }
    checks.races = checks.races || checks.same_value;
    return checks;
  }

  // What `parse` turns into these checks.
  std::string text() const {
    std::vector<std::string> chosen;
    for (const auto& [name, member] : names())
      if (this->*member)
        chosen.emplace_back(name);
    return chosen.empty() ? "none" : join(chosen, ",");
  }

  bool operator==(const Checks&) const = default;

private:
  static std::array<std::pair<std::string_view, bool Checks::*>, 8> names() {
    return {{{"bounds", &Checks::bounds},
             {"races", &Checks::races},
             {"same-value", &Checks::same_value},
             {"barriers", &Checks::barriers},
             {"uninitialized", &Checks::uninitialized},
             {"division", &Checks::division},
             {"api", &Checks::api},
             {"leaks", &Checks::leaks}}};
  }
};

} // namespace clforge::device
