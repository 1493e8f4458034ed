#pragma once

// In which work-items gdb stops. The command and the device both read this.

#include "base/text.hpp"

#include <clforge/error.hpp>

#include <array>
#include <charconv>

namespace clforge::device {

struct WorkItemChoice {
  // src/sanitize/gdb/clforge_gdb.py has these numbers too.
  enum class Mode {
    first_to_stop, // Any, until gdb stops in one.
    stopped,       // That one, for the rest of its launch.
    one,
    all
  };

  Mode mode = Mode::first_to_stop;
  std::array<std::uint64_t, 3> global_id = {};

  // `X`, `X,Y`, `X,Y,Z`, `all`, or `first`, which is also what nothing means.
  static WorkItemChoice parse(std::string_view text) {
    const std::string word = lower(trim(text));
    if (word.empty() || word == "first" || word == "all")
      return {word == "all" ? Mode::all : Mode::first_to_stop};
    WorkItemChoice choice = {Mode::one};
    std::size_t axis = 0;
    for (const std::string_view part : split(word, ',')) {
      const std::string_view digits = trim(part);
      std::uint64_t id = 0;
      const auto [end, failure] = std::from_chars(digits.begin(), digits.end(), id);
      if (axis == 3 || failure != std::errc() || end != digits.end())
        throw Error(in_quotes(text) + " is no work-item")
            .hint("give a global id such as `5` or `5,2,0`, or `all`");
      choice.global_id[axis++] = id;
    }
    return choice;
  }
};

} // namespace clforge::device
