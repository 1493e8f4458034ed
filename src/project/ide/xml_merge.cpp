#include "project/ide/generated_files.hpp"

#include "base/text.hpp"
#include "project/ide/xml.hpp"

#include <clforge/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace clforge::ide {
namespace {

using pugi::xml_node;

pugi::xml_document parse(const std::string& text, const std::string& name) {
  pugi::xml_document document;
  const auto result =
      document.load_buffer(text.data(), text.size(), pugi::parse_full, pugi::encoding_utf8);
  if (!result)
    throw Error("cannot update " + in_quotes(name))
        .because(fmt::format("line {}: {}",
                             1 + std::count(text.begin(), text.begin() + result.offset, '\n'),
                             lower(result.description())))
        .hint("mend it, or delete it to get a new one");
  return document;
}

std::string identity(const xml_node& element) {
  const std::string tag = element.name();
  for (const char* key : {"moduleId", "id", "key", "value"})
    if (const pugi::xml_attribute attribute = element.attribute(key))
      return tag + " " + attribute.value();
  if (tag == "nature")
    return tag + " " + element.text().get();
  return tag == "buildCommand" ? tag + " " + element.child_value("name") : tag;
}

std::map<std::string, xml_node> elements_of(const xml_node& parent) {
  std::map<std::string, xml_node> elements;
  for (const xml_node& child : parent)
    if (child.type() == pugi::node_element)
      elements.try_emplace(identity(child), child);
  return elements;
}

std::map<std::string, std::string> attributes_of(const xml_node& element) {
  std::map<std::string, std::string> attributes;
  for (const pugi::xml_attribute& attribute : element.attributes())
    attributes[attribute.name()] = attribute.value();
  return attributes;
}

// Eclipse puts attributes and elements in an order of its own.
bool is_unedited(const xml_node& current, const xml_node& earlier) {
  const auto mine = elements_of(current);
  const auto theirs = elements_of(earlier);
  return attributes_of(current) == attributes_of(earlier) &&
         std::string_view(current.text().get()) == earlier.text().get() &&
         std::equal(mine.begin(), mine.end(), theirs.begin(), theirs.end(),
                    [](const auto& a, const auto& b) {
                      return a.first == b.first && is_unedited(a.second, b.second);
                    });
}

void merge_attributes(xml_node current, const xml_node& earlier, const xml_node& wanted) {
  for (const pugi::xml_attribute& due : wanted.attributes()) {
    pugi::xml_attribute present = current.attribute(due.name());
    const pugi::xml_attribute generated = earlier.attribute(due.name());
    if (!present && !generated)
      current.append_copy(due);
    else if (present && generated && std::string_view(present.value()) == generated.value())
      present.set_value(due.value());
  }
  if (wanted.text() && earlier && std::string_view(current.text().get()) == earlier.text().get())
    current.text() = wanted.text().get();
}

// `earlier` is null where nothing was generated before.
void merge(xml_node current, const xml_node& earlier, const xml_node& wanted) {
  merge_attributes(current, earlier, wanted);
  auto present = elements_of(current);
  auto generated = elements_of(earlier);
  for (const xml_node& child : wanted) {
    if (child.type() != pugi::node_element)
      continue;
    const auto own = present.extract(identity(child));
    const auto last = generated.extract(identity(child));
    if (own)
      merge(own.mapped(), last ? last.mapped() : xml_node(), child);
    else if (!last)
      current.append_copy(child);
  }
  for (const auto& [name, last] : generated)
    if (const auto own = present.find(name); own != present.end() && is_unedited(own->second, last))
      current.remove_child(own->second);
}

int depth_of(pugi::xml_document& document) {
  struct Walker : pugi::xml_tree_walker {
    bool for_each(xml_node&) override {
      deepest = std::max(deepest, depth());
      return true;
    }
    int deepest = 0;
  } walker;
  document.traverse(walker);
  return walker.deepest;
}

} // namespace

std::string merge_xml(const Versions& file) {
  pugi::xml_document current = parse(file.current, file.name);
  const pugi::xml_document wanted = parse(file.wanted, file.name);
  const std::string root = wanted.document_element().name();
  if (current.document_element().name() != root || depth_of(current) > 64)
    throw Error("cannot update " + in_quotes(file.name))
        .because(fmt::format("it is no <{}> of at most 64 levels", root))
        .hint("delete it to get a new one");
  const pugi::xml_document earlier =
      file.earlier.empty() ? pugi::xml_document() : parse(file.earlier, record_folder);
  const std::string before = xml_text(current);
  merge(current.document_element(), earlier.document_element(), wanted.document_element());
  const std::string after = xml_text(current);
  return after == before ? file.current : after;
}

} // namespace clforge::ide
