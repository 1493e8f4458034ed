#include "target/environment.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "target/target.hpp"

#include <fmt/core.h>

namespace clforge {
namespace {

std::vector<std::string> words_of(const char* variable, std::vector<std::string> otherwise = {}) {
  auto result = words(environment_variable(variable));
  return result.empty() ? std::move(otherwise) : std::move(result);
}

} // namespace

Toolchain Toolchain::of_host() {
  return {.c_compiler = words_of("CC", {"cc"}),
          .cxx_compiler = words_of("CXX", {"c++"}),
          .c_flags = words_of("CFLAGS"),
          .cxx_flags = words_of("CXXFLAGS"),
          .link_flags = words_of("LDFLAGS")};
}

// A compiler is known by its file, as ccache knows it, because asking for its version takes longer
// than all the rest of a command that has nothing to build.
std::string Toolchain::key() const {
  KeyBuilder key;
  for (const auto* compiler : {&c_compiler, &cxx_compiler})
    for (const std::string& word : *compiler) {
      const auto file = find_program(word);
      key.add(!file ? word
                    : fmt::format("{} {} {} {}", file->filename().native(),
                                  fs::canonical(*file).native(), fs::file_size(*file),
                                  fs::last_write_time(*file).time_since_epoch().count()));
    }
  for (const auto* flags : {&c_flags, &cxx_flags, &link_flags})
    key.add(Command{*flags}.text());
  return key.add(triple).add(cmake_file.empty() ? "" : read_file(cmake_file)).key();
}

bool Environment::is_remote() const {
  return target && target->is_remote();
}

std::string Environment::label() const {
  return is_remote() ? name + " at " + target->name() : name;
}

std::string Environment::variable(const std::string& variable_name) const {
  if (const auto own = variables.find(variable_name); own != variables.end())
    return own->second.value_or("");
  return target ? target->variable(variable_name) : environment_variable(variable_name.c_str());
}

void Environment::prepend_to(const std::string& variable_name, const std::string& folder) {
  const std::string rest = variable(variable_name);
  variables[variable_name] = rest.empty() ? folder : folder + ":" + rest;
}

} // namespace clforge
