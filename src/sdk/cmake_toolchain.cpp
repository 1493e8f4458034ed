#include "sdk/cmake_toolchain.hpp"

#include "base/text.hpp"
#include "sdk/tools.hpp"
#include "support/installation.hpp"

#include <clforge/error.hpp>

#include <fmt/core.h>

namespace clforge::sdk {

std::string cmake_quote(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text)
    quoted.append(c == '\\' || c == '"' || c == '$' ? "\\" : "").append(1, c);
  return quoted + "\"";
}

std::string cmake_compiler_lines(const Toolchain& toolchain) {
  std::string lines;
  for (const auto& [name, value] : toolchain.cmake_settings)
    lines += fmt::format("set({} {})\n", name, cmake_quote(value));
  if (!toolchain.cmake_file.empty())
    return lines + fmt::format("include({})\n", cmake_quote(toolchain.cmake_file.native()));
  const auto set = [&](std::string_view name, const std::string& value) {
    if (!value.empty())
      lines += fmt::format("set(CMAKE_{} {})\n", name, cmake_quote(value));
  };
  if (!toolchain.triple.empty()) {
    set("SYSTEM_NAME", "Linux");
    set("SYSTEM_PROCESSOR", toolchain.triple.substr(0, toolchain.triple.find('-')));
  }
  set("C_COMPILER", join(toolchain.c_compiler, ";"));
  set("CXX_COMPILER", join(toolchain.cxx_compiler, ";"));
  set("C_FLAGS_INIT", Command{toolchain.c_flags}.text());
  set("CXX_FLAGS_INIT", Command{toolchain.cxx_flags}.text());
  for (const char* kind : {"EXE", "SHARED", "MODULE"})
    set(fmt::format("{}_LINKER_FLAGS_INIT", kind), Command{toolchain.link_flags}.text());
  return lines;
}

std::string cmake_search_lines(const std::vector<fs::path>& prefixes) {
  if (prefixes.empty())
    return "";
  std::string list;
  for (const fs::path& prefix : prefixes)
    list += " " + cmake_quote(prefix.native());
  return fmt::format("list(PREPEND CMAKE_PREFIX_PATH{0})\n"
                     "if(CMAKE_CROSSCOMPILING OR CMAKE_FIND_ROOT_PATH OR CMAKE_SYSROOT)\n"
                     "  list(PREPEND CMAKE_FIND_ROOT_PATH{0})\n"
                     "endif()\n",
                     list);
}

Toolchain read_cmake_toolchain(const fs::path& file) {
  const ScratchFolder scratch;
  const std::string failure = fmt::format("cannot use the toolchain file `{}`", file.native());
  // The host's settings are no part of this toolchain.
  Variables variables;
  for (const char* name : {"CC", "CXX", "CFLAGS", "CXXFLAGS", "LDFLAGS"})
    variables.try_emplace(name);
  output_of({.words = {"cmake", "-S", installed_data("sdk/toolchain-probe"), "-B", scratch.path(),
                       "-G", find_program("ninja") ? "Ninja" : "Unix Makefiles",
                       "-DCMAKE_TOOLCHAIN_FILE=" + file.native()},
             .variables = variables},
            failure);
  const auto answer = [&](const char* name) {
    const std::string text = read_file(scratch.path() / name);
    std::vector<std::string> list;
    for (const std::string_view word : split(text, ';'))
      if (!word.empty())
        list.emplace_back(word);
    return list;
  };

  Toolchain toolchain{.c_compiler = answer("C-compiler"),
                      .cxx_compiler = answer("CXX-compiler"),
                      .c_flags = answer("C-flags"),
                      .cxx_flags = answer("CXX-flags"),
                      .link_flags = answer("link-flags"),
                      .cmake_file = file};
  if (is_file(scratch.path() / "cross")) {
    Command ask{toolchain.c_compiler};
    ask.words.emplace_back("-dumpmachine");
    toolchain.triple = trim(output_of(ask, failure));
  }
  return toolchain;
}

} // namespace clforge::sdk
