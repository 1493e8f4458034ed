#include "project/ide/generated_files.hpp"

#include "base/text.hpp"
#include "project/ide/json_outline.hpp"

#include <clforge/error.hpp>

#include <algorithm>
#include <set>

namespace clforge::ide {
namespace {

using Node = JsonOutline;

// What tells a child from its siblings. Empty for an element of an array that has no name.
std::string identity(const Node& parent, const Node& child) {
  if (parent.kind == '{')
    return "." + child.key;
  for (const char* key : {"label", "name", "file"})
    for (const Node& member : child.children)
      if (member.key == key)
        return member.scalar;
  return "";
}

class Children {
public:
  explicit Children(const Node* parent) {
    if (parent)
      for (const Node& child : parent->children)
        if (std::string name = identity(*parent, child); !name.empty())
          named_[std::move(name)] = &child;
  }
  const Node* operator[](const std::string& name) const {
    const auto found = named_.find(name);
    return found == named_.end() ? nullptr : found->second;
  }

private:
  std::map<std::string, const Node*> named_;
};

bool has_named_children(const Node& node) {
  return node.kind == '{' ||
         (node.kind == '[' &&
          std::all_of(node.children.begin(), node.children.end(),
                      [&](const Node& child) { return !identity(node, child).empty(); }));
}

// The spaces that start the line in which `position` lies.
std::string indent_at(std::string_view text, std::size_t position) {
  const std::string_view line = text.substr(text.rfind('\n', position) + 1);
  return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

// Gathers the edits to the current text, and then makes them.
class Merge {
public:
  explicit Merge(const Versions& file) : file_(file) {}

  void values(const Node& current, const Node* earlier, const Node& wanted) {
    if (current.equals(wanted))
      return;
    if (current.kind == wanted.kind && has_named_children(wanted) &&
        (!earlier || has_named_children(*earlier)))
      children(current, earlier, wanted);
    else if (earlier && current.equals(*earlier))
      edits_.insert(
          {current.value_start, current.end,
           wanted_text(wanted.value_start, wanted.end, indent_at(file_.current, current.start))});
  }

  std::string result() const {
    std::string text;
    std::size_t done = 0;
    for (const Edit& edit : edits_) {
      text += file_.current.substr(done, std::max(edit.start, done) - done) + edit.text;
      done = std::max(done, edit.end);
    }
    return text + file_.current.substr(done);
  }

private:
  struct Edit {
    std::size_t start;
    std::size_t end;
    std::string text;

    bool operator<(const Edit& other) const { return start < other.start; }
  };

  void children(const Node& current, const Node* earlier, const Node& wanted) {
    const Children present(&current);
    const Children generated(earlier);
    const Children due(&wanted);
    const Node* last_kept = nullptr;
    for (const Node& child : current.children) {
      const std::string name = identity(current, child);
      if (!due[name] && generated[name] && child.equals(*generated[name])) {
        remove(child);
        continue;
      }
      last_kept = &child;
      if (due[name])
        values(child, generated[name], *due[name]);
    }

    const std::string outer = indent_at(file_.current, current.value_start);
    const std::string indent =
        last_kept ? indent_at(file_.current, last_kept->start) : outer + "  ";
    std::vector<std::string> added;
    for (const Node& child : wanted.children)
      if (const std::string name = identity(wanted, child); !present[name] && !generated[name])
        added.push_back("\n" + indent + wanted_text(child.start, child.end, indent));

    const bool has_comma = last_kept && last_kept->comma != Node::none;
    if (!added.empty() && last_kept && !has_comma)
      edits_.insert({last_kept->end, last_kept->end, ","});
    if (added.empty() && has_comma && last_kept != &current.children.back())
      edits_.insert({last_kept->comma, last_kept->comma + 1, ""});
    if (!added.empty()) // After any comment on the last one.
      edits_.insert(
          {space_before(current.end - 1), current.end - 1, join(added, ",") + "\n" + outer});
  }

  // A line comment must keep its line break, so space goes only where no comment precedes it.
  void remove(const Node& child) {
    const std::size_t start = space_before(child.start);
    const std::size_t line = file_.current.rfind('\n', start - 1) + 1;
    const bool may_end_comment = contains(file_.current.substr(line, start - line), "//");
    edits_.insert({may_end_comment ? child.start : start, child.end, ""});
    if (child.comma != Node::none)
      edits_.insert({child.comma, child.comma + 1, ""});
  }

  std::size_t space_before(std::size_t position) const {
    return file_.current.find_last_not_of(" \t\n", position - 1) + 1;
  }

  std::string wanted_text(std::size_t start, std::size_t end, const std::string& indent) const {
    return replace_all(std::string_view(file_.wanted).substr(start, end - start),
                       "\n" + indent_at(file_.wanted, start), "\n" + indent);
  }

  const Versions& file_;
  std::multiset<Edit> edits_; // Those at one place stay in the order in which they came.
};

} // namespace

std::string merge_json(const Versions& file) {
  const Node current = Node::parse(file.current, file.name);
  const Node wanted = Node::parse(file.wanted, file.name);
  if (current.kind != wanted.kind)
    throw Error("cannot update " + in_quotes(file.name))
        .because(wanted.kind == '{' ? "it holds no JSON object" : "it holds no JSON array")
        .hint("mend it, or delete it to get a new one");
  const Node earlier = file.earlier.empty() ? Node() : Node::parse(file.earlier, record_folder);
  Merge merge(file);
  merge.values(current, file.earlier.empty() ? nullptr : &earlier, wanted);
  return merge.result();
}

} // namespace clforge::ide
