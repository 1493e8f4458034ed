#pragma once

#include <pugixml.hpp>

#include <sstream>
#include <string>

namespace clforge::ide {

// With the layout that Eclipse gives its files.
inline std::string xml_text(const pugi::xml_document& document) {
  std::ostringstream text;
  document.save(text, "\t", pugi::format_indent, pugi::encoding_utf8);
  return text.str();
}

} // namespace clforge::ide
