#include "compiler/build_options.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <initializer_list>

namespace clforge::compiler {
namespace {

using Names = std::initializer_list<std::string_view>;

bool is_among(std::string_view word, Names names) {
  return std::find(names.begin(), names.end(), word) != names.end();
}

bool is_clang_option(std::string_view word) {
  return is_among(word,
                  {"-w", "-Werror", "-cl-single-precision-constant", "-cl-mad-enable",
                   "-cl-fp32-correctly-rounded-divide-sqrt", "-cl-no-signed-zeros",
                   "-cl-unsafe-math-optimizations", "-cl-finite-math-only", "-cl-fast-relaxed-math",
                   "-cl-kernel-arg-info", "-cl-uniform-work-group-size"});
}

// Permissions that a compiler need not use, and options for one vendor's back end.
bool has_no_effect(std::string_view word) {
  const Names vendors = {"-cl-nv-", "-cl-intel-", "-cl-arm-", "-cl-amd-", "-qcom-"};
  return is_among(word, {"-cl-denorms-are-zero", "-cl-strict-aliasing", "-cl-no-subgroup-ifp"}) ||
         std::any_of(vendors.begin(), vendors.end(),
                     [&](std::string_view prefix) { return word.starts_with(prefix); });
}

} // namespace

Language Language::named(std::string_view name) {
  const std::string given = lower(name);
  const std::initializer_list<Language> languages = {
      {"CL1.0", 100}, {"CL1.1", 110},       {"CL1.2", 120},          {"CL2.0", 200},
      {"CL3.0", 300}, {"CLC++", 200, true}, {"CLC++1.0", 200, true}, {"CLC++2021", 300, true}};
  std::vector<std::string> names;
  for (const Language& language : languages) {
    if (lower(language.name) == given || lower(language.name) == "cl" + given)
      return language;
    names.push_back(language.name);
  }
  throw OptionError(Error(in_quotes(name) + " is not a version of the OpenCL language")
                        .hint("choose one of " + join(names, ", ")));
}

BuildOptions BuildOptions::parse(const std::vector<std::string>& words) {
  BuildOptions options;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (const std::string flag = word.substr(0, 2); is_among(flag, {"-D", "-U", "-I"})) {
      const std::string value = word.size() > 2 || ++i == words.size() ? word.substr(2) : words[i];
      if (value.empty())
        throw OptionError(
            Error("the build option " + in_quotes(flag) + " has no value")
                .hint(flag == "-I" ? "name a folder after it" : "name a macro after it"));
      options.clang_arguments.insert(options.clang_arguments.end(), {flag, value});
    } else if (word.starts_with("-cl-std=")) {
      options.language = Language::named(word.substr(word.find('=') + 1));
    } else if (word == "-cl-opt-disable") {
      options.optimize = false;
    } else if (word == "-g") {
      options.debug_info = true;
    } else if (is_clang_option(word)) {
      options.warnings &= word != "-w";
      options.single_precision_constants |= word == "-cl-single-precision-constant";
      options.clang_arguments.push_back(word);
    } else if (!has_no_effect(word)) {
      throw OptionError(Error(in_quotes(word) + " is not an option of clBuildProgram")
                            .hint("the standard options are -D, -I, -w, -Werror, -g and those "
                                  "that start with -cl-; quote a value that holds a space"));
    }
  }
  return options;
}

} // namespace clforge::compiler
