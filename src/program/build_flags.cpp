#include "program/build_flags.hpp"

#include "base/text.hpp"

#include <clforge/error.hpp>

#include <algorithm>
#include <utility>

namespace clforge {
namespace {

bool takes_value(std::string_view word) {
  return word == "-I" || word == "-D";
}

Error lacks_value(std::string_view option) {
  return Error("cannot read the build options")
      .because(in_quotes(option) + " has no value after it");
}

std::vector<std::string> split_at_spaces(std::string_view text) {
  std::vector<std::string> result;
  bool quoted = false;
  bool in_word = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!quoted && is_space(text[i])) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true))
      result.emplace_back();
    if (text.substr(i).starts_with("\\\""))
      result.back() += text[++i];
    else if (text[i] == '"')
      quoted = !quoted;
    else
      result.back() += text[i];
  }
  if (quoted)
    throw Error("cannot read the build options " + in_quotes(text))
        .because("a double quote is not closed")
        .hint("close it, or write \\\" for a quote that is part of a value");
  return result;
}

bool continues(const std::string& option, const std::string& word) {
  const bool has_value =
      option.starts_with("-I") || (option.starts_with("-D") && contains(option, "="));
  return has_value && (!word.starts_with('-') || word == "-");
}

// What `split_at_spaces` gives back as this one word. A backslash must not meet the last quote.
std::string quoted_word(const std::string& word) {
  const std::size_t end = word.find_last_not_of('\\') + 1;
  return '"' + replace_all(word.substr(0, end), "\"", "\\\"") + '"' + word.substr(end);
}

} // namespace

std::vector<std::string> split_build_options(const std::vector<std::string>& given) {
  std::vector<std::string> result;
  const auto awaits_value = [&] { return !result.empty() && takes_value(result.back()); };
  const auto give_value = [&](const std::string& value) {
    if (value.empty() && result.back() == "-D")
      throw lacks_value("-D");
    result.back() += value.empty() ? "." : value;
  };
  for (const std::string& text : given) {
    if (awaits_value()) {
      give_value(text);
      continue;
    }
    if (text.starts_with("-I") && is_folder(text.substr(2))) {
      result.push_back(text);
      continue;
    }
    const std::size_t before = result.size();
    for (std::string& word : split_at_spaces(text)) {
      if (awaits_value())
        give_value(word);
      else if (result.size() > before && continues(result.back(), word))
        result.back().append(" ").append(word);
      else if (!word.empty())
        result.push_back(std::move(word));
    }
  }
  if (awaits_value())
    throw lacks_value(result.back());
  return result;
}

std::vector<std::string> as_given_options(const std::vector<std::string>& words) {
  std::vector<std::string> given;
  for (const std::string& word : words) {
    if (takes_value(word.substr(0, 2)))
      given.insert(given.end(), {word.substr(0, 2), word.substr(2)});
    else
      given.push_back(word.find_first_of(" \t\n\v\f\r\"") == word.npos ? word : quoted_word(word));
  }
  return given;
}

BuildFlags BuildFlags::from_words(std::vector<std::string> words) {
  std::vector<fs::path> include_folders;
  std::string definitions;
  std::vector<std::string> passed;
  for (const std::string& word : words) {
    if (word.starts_with("-I")) {
      include_folders.push_back(fs::absolute(word == "-I" ? "." : word.substr(2)));
    } else if (word.starts_with("-D") && word.find_first_of(" \t\n\"'\\") != std::string::npos) {
      // As for a compiler's -D, a definition ends at a newline.
      const std::string line = word.substr(2, word.find('\n') - 2);
      const std::size_t equals = line.find('=');
      definitions.append("#define ").append(line, 0, equals).append(" ");
      definitions.append(equals == std::string::npos ? "1" : line.substr(equals + 1))
          .append("\n\n");
    } else {
      passed.push_back(word);
    }
  }
  return {std::move(words), std::move(include_folders), std::move(definitions), join(passed, " ")};
}

bool names_unseen_files(std::string_view options) {
  const std::vector<std::string> all = words(options);
  return std::any_of(all.begin(), all.end(), [](const std::string& word) {
    return word.starts_with("-I") || word.starts_with("-i") || word.starts_with("--i") ||
           word.starts_with("-X") || word.starts_with('@');
  });
}

} // namespace clforge
