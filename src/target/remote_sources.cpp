#include "target/remote_sources.hpp"

#include "base/text.hpp"
#include "program/includes.hpp"

namespace clforge {

std::optional<protocol::Build> with_includes_inlined(protocol::Build request) {
  BuildFlags flags = BuildFlags::parse(request.options);
  flags.definitions.clear(); // The options still hold them.
  std::vector<std::string> names;
  for (Source& source : request.sources) {
    source.text = clean_text(std::move(source.text), source.name);
    names.push_back(source.name);
  }
  auto inlined = inline_includes(request.sources, flags);
  if (!inlined || inlined->has_computed_include)
    return std::nullopt;
  std::erase_if(flags.words, [](const std::string& word) { return word.starts_with("-I"); });
  request.options = as_given_options(flags.words);
  request.sources = {{std::move(inlined->text), join(names, ", ")}};
  return request;
}

bool lacks_an_include(std::string_view log) {
  return contains(log, doubt_marker);
}

protocol::Build with_folders_sent(protocol::Build request, Target& target) {
  std::vector<std::string> options = split_build_options(request.options);
  // A folder that this machine lacks may be one of the target's.
  for (std::string& word : options)
    if (word.starts_with("-I") && is_folder(word.substr(2)))
      word = "-I" + target.send(word.substr(2)).native();
  request.options = as_given_options(options);
  for (Source& source : request.sources)
    source.folder = target.send(source.folder);
  return request;
}

} // namespace clforge
