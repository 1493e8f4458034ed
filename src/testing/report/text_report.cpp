#include "testing/report/text_report.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace clforge::runner {
namespace {

std::string badge(Status status) {
  static constexpr std::array words = {"PASS", "FAIL", "SKIP", "XFAIL", "CRASH", "TIMEOUT"};
  const Style style = is_failure(status)       ? Style::red
                      : status == Status::pass ? Style::green
                                               : Style::yellow;
  return styled(fmt::format("{:<7}", words.at(static_cast<std::size_t>(status))), style);
}

// Results that say the same, as all of a file's do when its build fails, are shown once.
std::vector<std::vector<const Result*>> alike(std::span<const Result> results) {
  std::vector<std::vector<const Result*>> sets;
  std::map<std::tuple<Status, std::string_view, std::string_view>, std::size_t> places;
  for (const Result& result : results) {
    const std::string_view shown = is_failure(result.status) ? result.output : std::string_view();
    const auto place =
        places.try_emplace({result.status, result.message, shown}, sets.size()).first;
    sets.resize(places.size());
    sets[place->second].push_back(&result);
  }
  return sets;
}

std::string title_of(const std::vector<const Result*>& set, std::size_t group_size) {
  const Result& first = *set.front();
  if (set.size() == 1)
    return first.name;
  if (set.size() == group_size)
    return fmt::format("{} ({} tests)", first.file, set.size());
  if (first.status == Status::pass)
    return fmt::format("{} ({} of {} tests)", first.file, set.size(), group_size);
  return fmt::format("{} (and {} more of this file)", first.name, set.size() - 1);
}

std::string details_of(const Result& result) {
  constexpr std::string_view margin = "        ";
  if (!is_failure(result.status))
    return indented(split(result.message, '\n').front(), margin);
  return indented(result.message, margin) + indented(result.output, fmt::format("{}| ", margin));
}

std::string files_text(const EnvironmentUse& use) {
  std::map<std::string, std::size_t> folders;
  for (const std::string& header : use.headers)
    ++folders[fs::path(header).parent_path()];
  std::string text;
  for (const auto& [folder, count] : folders)
    text += fmt::format("{} used {} in {}\n", use.name, counted(count, "header"), folder);
  for (const std::string& library : use.libraries)
    text += fmt::format("{} used {}\n", use.name, library);
  return text;
}

} // namespace

void TextReport::run_started(std::size_t result_count) {
  total_ = result_count;
}

void TextReport::group_started(const std::string& name) {
  running_.push_back(name);
  show_progress();
}

void TextReport::test_ended(const Result& result) {
  tally_.add(result.status);
  show_progress();
}

void TextReport::group_ended(std::span<const Result> results) {
  const Result& first = results.front();
  running_.erase(std::find(running_.begin(), running_.end(), first.file));
  std::vector<std::string> place = {first.kind};
  if (names_environments_)
    place.push_back("in " + first.environment);
  if (!first.device.empty())
    place.push_back("on " + first.device);
  if (!first.target.empty())
    place.push_back("at " + first.target);

  std::string text;
  for (const auto& set : alike(results))
    if (detail_ == Detail::all || (detail_ == Detail::failures && is_failure(set.front()->status)))
      text +=
          fmt::format("{} {}  {}\n{}", badge(set.front()->status), title_of(set, results.size()),
                      styled("[" + join(place, " ") + "]", Style::dim), details_of(*set.front()));
  if (tally_.total() == total_)
    progress_.show("");
  else
    show_progress();
  print(text);
}

void TextReport::show_progress() {
  std::vector<std::string> names;
  names.reserve(running_.size());
  for (const std::string& name : running_)
    names.push_back(fs::path(name).filename());
  progress_.show(fmt::format("[{}/{}] {} failed  {}", tally_.total(), total_, tally_.failures(),
                             join(names, ", ")));
}

std::string summary_text(const Run& run) {
  std::string text = "\n";
  for (const EnvironmentUse& use : run.environments)
    text += files_text(use);

  std::map<std::array<std::string, 3>, Tally> tallies;
  for (const Result& result : run.results)
    tallies[{result.site(), result.device.empty() ? "(none)" : result.device, result.kind}].add(
        result.status);
  std::vector<std::vector<std::string>> rows = {
      {"ENVIRONMENT", "DEVICE", "KIND", "PASS", "FAIL", "SKIP", "XFAIL", "CRASH", "TIMEOUT"}};
  for (const auto& [key, tally] : tallies) {
    std::vector<std::string>& row = rows.emplace_back(key.begin(), key.end());
    for (const std::size_t count : tally.counts)
      row.push_back(std::to_string(count));
  }

  const Tally all = run.tally();
  std::string totals = fmt::format("{} passed, {} failed, {} skipped", all.of(Status::pass),
                                   all.failures(), all.of(Status::skip));
  if (all.of(Status::xfail) > 0)
    totals += fmt::format(", {} failed as expected", all.of(Status::xfail));
  return fmt::format("{}\n{}\n{} in {:.1f} s\n", text, table_text(rows),
                     styled(totals, all.failures() > 0 ? Style::red : Style::green), run.seconds);
}

} // namespace clforge::runner
