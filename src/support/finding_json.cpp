// Findings for programs: clforge's own JSON, and SARIF.

#include "support/finding.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cctype>
#include <set>

namespace clforge {
namespace {

using nlohmann::json;

template <class T>
void set_if_any(json& out, const char* key, const T& value) {
  if (!value.empty())
    out[key] = value;
}

// A list of places that each carry one text.
template <class T>
json places_json(const std::vector<T>& places, const char* key, std::string T::* text) {
  json out = json::array();
  for (const T& place : places)
    out.emplace_back(place.location)[key] = place.*text;
  return out;
}

template <class T>
std::vector<T> places_from(const json& in, const char* key, std::string T::* text) {
  std::vector<T> places;
  for (const json& item : in) {
    places.emplace_back().location = item.get<Location>();
    places.back().*text = item.at(key).get<std::string>();
  }
  return places;
}

json sarif_text(const std::string& text) {
  return {{"text", text}};
}

json sarif_artifact(const std::string& file) {
  std::string uri = file.starts_with('/') ? "file://" : "";
  for (const unsigned char c : file) {
    if ((c < 0x80 && std::isalnum(c)) || c == '/' || c == '.' || c == '-' || c == '_')
      uri += static_cast<char>(c);
    else
      uri += {'%', "0123456789ABCDEF"[c >> 4], "0123456789ABCDEF"[c & 15]};
  }
  return {{"uri", uri}};
}

// SARIF counts characters, not bytes.
unsigned sarif_column(const Location& location, unsigned column) {
  const std::string_view before = std::string_view(location.source_line).substr(0, column - 1);
  return column - std::count_if(before.begin(), before.end(),
                                [](unsigned char c) { return (c & 0xC0) == 0x80; });
}

json sarif_region(const Location& location) {
  json region = {{"startLine", location.line}};
  if (location.range_begin != 0) {
    region["startColumn"] = sarif_column(location, location.range_begin);
    region["endColumn"] = sarif_column(location, location.range_end);
  } else if (location.column != 0) {
    region["startColumn"] = sarif_column(location, location.column);
  }
  return region;
}

json sarif_location(const Location& location, const std::string& message = {}) {
  json out = json::object();
  if (!location.file.empty()) {
    json& physical = out["physicalLocation"];
    physical["artifactLocation"] = sarif_artifact(location.file);
    if (location.line != 0)
      physical["region"] = sarif_region(location);
  }
  if (!message.empty())
    out["message"] = sarif_text(message);
  return out;
}

json sarif_result(const Finding& finding, const std::string& rule) {
  std::string message = finding.message;
  for (const std::string& more : {finding.cause, finding.hint})
    message += more.empty() ? "" : "\n" + more;
  json out = {{"ruleId", rule},
              {"level", severity_name(finding.severity)},
              {"message", sarif_text(message)},
              {"occurrenceCount", finding.count}};
  if (!finding.location.file.empty())
    out["locations"].push_back(sarif_location(finding.location));
  for (const Finding::Related& related : finding.related) {
    json& all = out["relatedLocations"];
    json place = sarif_location(related.location, related.message);
    place["id"] = all.size();
    all.push_back(std::move(place));
  }
  for (const Finding::Frame& frame : finding.stack)
    out["stacks"][0]["frames"].emplace_back()["location"] =
        sarif_location(frame.location, frame.function);
  for (const Finding::Fix& fix : finding.fixes) {
    json& change = out["fixes"][0]["artifactChanges"][0];
    change["artifactLocation"] = sarif_artifact(fix.location.file);
    change["replacements"].push_back({{"deletedRegion", sarif_region(fix.location)},
                                      {"insertedContent", sarif_text(fix.replacement)}});
  }
  if (!finding.profiles.empty())
    out["properties"]["profiles"] = finding.profiles;
  return out;
}

} // namespace

void to_json(json& out, const Location& location) {
  out = {{"file", location.file}, {"line", location.line}, {"column", location.column}};
  if (location.range_begin != 0)
    out["range"] = {location.range_begin, location.range_end};
  set_if_any(out, "source_line", location.source_line);
}

void from_json(const json& in, Location& location) {
  location = {.file = in.value("file", ""),
              .line = in.value("line", 0U),
              .column = in.value("column", 0U),
              .source_line = in.value("source_line", "")};
  if (in.contains("range")) {
    location.range_begin = in["range"].at(0);
    location.range_end = in["range"].at(1);
  }
}

void to_json(json& out, const Finding& finding) {
  to_json(out, finding.location);
  out["kind"] = finding.kind;
  out["severity"] = severity_name(finding.severity);
  out["message"] = finding.message;
  out["related"] = places_json(finding.related, "message", &Finding::Related::message);
  set_if_any(out, "rule", finding.rule);
  set_if_any(out, "cause", finding.cause);
  set_if_any(out, "hint", finding.hint);
  set_if_any(out, "stack", places_json(finding.stack, "function", &Finding::Frame::function));
  set_if_any(out, "fixes", places_json(finding.fixes, "replacement", &Finding::Fix::replacement));
  set_if_any(out, "profiles", finding.profiles);
  if (finding.count != 1)
    out["count"] = finding.count;
}

void from_json(const json& in, Finding& finding) {
  const auto list = [&](const char* key) { return in.value(key, json::array()); };
  const auto severity = in.at("severity").get<std::string>();
  finding = {.kind = in.at("kind").get<std::string>(),
             .severity = severity == "note"      ? Severity::note
                         : severity == "warning" ? Severity::warning
                                                 : Severity::error,
             .message = in.at("message").get<std::string>(),
             .location = in.get<Location>(),
             .rule = in.value("rule", ""),
             .cause = in.value("cause", ""),
             .hint = in.value("hint", ""),
             .related = places_from(list("related"), "message", &Finding::Related::message),
             .stack = places_from(list("stack"), "function", &Finding::Frame::function),
             .fixes = places_from(list("fixes"), "replacement", &Finding::Fix::replacement),
             .profiles = list("profiles").get<std::vector<std::string>>(),
             .count = in.value("count", std::uint64_t{1})};
}

json findings_json(const std::vector<Finding>& findings) {
  return {{"findings", findings}};
}

json findings_sarif(const std::vector<Finding>& findings, std::string_view tool_version) {
  json run = {{"columnKind", "unicodeCodePoints"}, {"results", json::array()}};
  json& driver = run["tool"]["driver"];
  driver = {{"name", "clforge"}, {"version", tool_version}, {"rules", json::array()}};
  std::set<std::string> rules;
  for (const Finding& finding : findings) {
    const std::string rule = finding.kind + (finding.rule.empty() ? "" : "/" + finding.rule);
    if (rules.insert(rule).second)
      driver["rules"].emplace_back()["id"] = rule;
    run["results"].push_back(sarif_result(finding, rule));
  }
  return {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
          {"version", "2.1.0"},
          {"runs", json::array({std::move(run)})}};
}

} // namespace clforge
