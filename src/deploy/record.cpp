#include "deploy/record.hpp"

#include "base/text.hpp"
#include "program/record.hpp"

#include <fmt/core.h>

namespace clforge::deploy {
namespace {

constexpr std::string_view magic = "CLFDEPLY";
constexpr std::uint64_t format = 1;

} // namespace

Record Record::read(TargetFiles& files, const fs::path& file) {
  if (files.each(FileStep::Kind::resolve, {file}).front().empty())
    return {};
  const std::string bytes = files.read(file, max_binary_size);
  const auto stored = decode_record(magic, bytes);
  const Error failure("cannot read the deployment's record " + in_quotes(file.native()));
  if (stored && stored->version > format)
    throw Error(failure).because("a later clforge wrote it").hint("upgrade clforge");
  if (!stored || stored->fields.size() % 3 != 0)
    throw Error(failure)
        .because("it is cut short or damaged")
        .hint("delete it on the target, and deploy again");

  Record record;
  for (auto field = stored->fields.begin(); field != stored->fields.end(); field += 3) {
    const std::string name(field[1]);
    if (*field == "root")
      record.root = name;
    else if (*field == "variable")
      record.variables[name] = field[2];
    else if (*field == "search")
      record.search_folders[name] = field[2];
    else if (*field == "file")
      record.files[name].emplace(field[2]);
    else if (*field == "folder")
      record.folders.insert(name);
  }
  return record;
}

std::string Record::bytes() const {
  std::vector<std::string_view> fields = {"root", root.native(), ""};
  for (const auto& [name, value] : variables)
    fields.insert(fields.end(), {"variable", name, value});
  for (const auto& [name, folder] : search_folders)
    fields.insert(fields.end(), {"search", name, folder});
  for (const auto& [path, signatures] : files)
    for (const std::string& signature : signatures)
      fields.insert(fields.end(), {"file", path.native(), signature});
  for (const fs::path& folder : folders)
    fields.insert(fields.end(), {"folder", folder.native(), ""});
  return encode_record(magic, {format, std::move(fields)});
}

void Record::apply_to(Environment& environment) const {
  environment.deployment = root;
  environment.variables.insert(variables.begin(), variables.end());
  for (const auto& [name, folder] : search_folders)
    environment.prepend_to(name, folder);
}

std::string Record::shell_lines() const {
  std::string text;
  for (const auto& [name, value] : variables)
    text += fmt::format("export {}={}\n", name, shell_quote(value));
  for (const auto& [name, folder] : search_folders)
    text += fmt::format("export {0}={1}\"${{{0}:+:${0}}}\"\n", name, shell_quote(folder));
  return text;
}

} // namespace clforge::deploy
