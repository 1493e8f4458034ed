#pragma once

#include "testing/launch.hpp"

#include <sstream>

namespace clforge::runner {

// Reads a `.sim` file word by word, across lines and past `#` comments. `text` must outlive it.
class SimulationText {
public:
  SimulationText(std::string_view text, std::string file) : rest_(text), place_{std::move(file)} {}

  bool at_end();
  // `what` says what is due, for the error if something else comes.
  std::string take(std::string_view what);
  // The words between `<` and `>`.
  std::vector<std::string> take_header(std::string_view what);

  // The line of what was taken last.
  const Place& place() const { return place_; }

private:
  void expect_more(std::string_view what);

  std::string_view line_;
  std::string_view rest_;
  Place place_;
};

// Oclgrind reads and prints with C++ streams, and bytes as numbers.
template <class T>
using Streamed = std::conditional_t<sizeof(T) == 1, int, T>;

template <class T>
std::optional<T> read_as(const std::string& word, bool is_hexadecimal) {
  std::istringstream in(word);
  Streamed<T> value = {};
  in >> (is_hexadecimal ? std::hex : std::dec) >> value;
  if (in.fail() || !in.eof() || static_cast<T>(value) != value)
    return std::nullopt;
  return static_cast<T>(value);
}

// Takes a header and the values that follow it.
LaunchArgument take_simulation_argument(SimulationText& text, std::size_t index,
                                        const protocol::Parameter& parameter);

} // namespace clforge::runner
