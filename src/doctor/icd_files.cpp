#include "doctor/icd_files.hpp"

#include "base/text.hpp"
#include "doctor/commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace clforge::doctor {
namespace {

constexpr std::array<std::string_view, 3> byte_order_marks = {"\xEF\xBB\xBF", "\xFF\xFE",
                                                              "\xFE\xFF"};

std::string_view without_mark(std::string_view bytes) {
  for (const std::string_view mark : byte_order_marks)
    if (bytes.starts_with(mark))
      return bytes.substr(mark.size());
  return bytes;
}

std::string flaws_of(const Candidate& candidate) {
  const std::string& bytes = candidate.icd->start;
  const std::string_view text = without_mark(bytes);
  if (contains(text, {"\0", 1}))
    return "it is UTF-16";
  const std::size_t begin = text.find(candidate.library);
  const std::string_view before = text.substr(0, begin);
  const std::string_view after = text.substr(begin + candidate.library.size());
  std::vector<std::string> flaws;
  if (text.size() != bytes.size())
    flaws.emplace_back("a byte order mark (BOM)");
  if (contains(text, "\r"))
    flaws.emplace_back("Windows line endings (CRLF)");
  if (before.ends_with('"') || before.ends_with('\''))
    flaws.emplace_back("quotes");
  else if (before.ends_with(' ') || before.ends_with('\t'))
    flaws.emplace_back("a leading space");
  if (after.starts_with(' ') || after.starts_with('\t'))
    flaws.emplace_back("a trailing space");
  if (const std::size_t end = text.find('\n'); end != text.npos && end + 1 != text.size())
    flaws.emplace_back("more than one line");
  return fmt::format("it has {}, which a loader takes as part of the library's name",
                     join(flaws, " and "));
}

std::optional<Problem> problem_of(const Probe& probe, const Loader& loader,
                                  const Candidate& candidate) {
  const File& icd = *candidate.icd;
  const std::string name = in_quotes(icd.path.native());
  const auto problem = [](const char* cause, std::string message, std::string detail,
                          Remedy remedy) {
    return Problem{"registration",    cause,
                   Severity::error,   std::move(message),
                   std::move(detail), {std::move(remedy)}};
  };
  const auto removal = [&] {
    return Remedy{"install its driver again, or remove it",
                  as_owner_of(probe, icd.path.parent_path(), {{"rm", icd.path}})};
  };
  if (icd.real.empty())
    return problem("unreadable-icd", name + " cannot be read", "it is a link that leads nowhere",
                   removal());
  if (!icd.refusal.empty())
    return problem("unreadable-icd", name + " cannot be read", icd.refusal,
                   {"let everyone read it", as_root(probe, {{"chmod", "a+r", icd.path}})});
  if (Abi::of(icd.start))
    return problem("malformed-icd", name + " is malformed",
                   "it is a library, and must be text that names one", removal());
  if (candidate.library.empty())
    return problem("empty-icd", name + " is empty", "it must name a driver's library", removal());
  if (icd.start == candidate.library || icd.start == candidate.library + "\n")
    return std::nullopt;

  Problem malformed =
      problem("malformed-icd", name + " is malformed", flaws_of(candidate),
              {"write it again", write_command(probe, icd.path, candidate.library)});
  if (is_read_as_meant(loader, candidate)) {
    malformed.severity = Severity::warning;
    malformed.detail = "it has more than one line; ocl-icd reads the first, but Khronos's loader "
                       "takes them all as the library's name";
  }
  return malformed;
}

} // namespace

std::string library_meant_by(std::string_view bytes) {
  if (Abi::of(bytes))
    return "";
  std::string text(without_mark(bytes));
  std::erase(text, '\0');
  std::replace(text.begin(), text.end(), '\r', '\n');
  for (std::string_view line : split(text, '\n')) {
    line = trim(line);
    if (line.size() > 1 && line.front() == line.back() && contains("\"'", line.substr(0, 1)))
      line = line.substr(1, line.size() - 2);
    if (!line.empty() && !line.starts_with('#'))
      return std::string(line);
  }
  return "";
}

bool is_read_as_meant(const Loader& loader, const Candidate& candidate) {
  if (!candidate.icd)
    return true;
  const std::string& bytes = candidate.icd->start;
  const std::string line = candidate.library + "\n";
  return !candidate.library.empty() &&
         (bytes == candidate.library ||
          (loader.is_ocl_icd ? bytes.starts_with(line) : bytes == line));
}

void examine_icd_files(const Probe& probe, const Inventory& inventory, Report& report) {
  if (!inventory.folder_refusal.empty())
    report.problems.push_back(
        {"registration",
         "unreadable-icd",
         Severity::error,
         fmt::format("`{}` cannot be listed", inventory.folder.native()),
         inventory.folder_refusal,
         {{"let everyone read it", as_root(probe, {{"chmod", "a+rx", inventory.folder}})}}});

  if (inventory.lacks_slash)
    report.problems.push_back(
        {"registration",
         "no-slash",
         Severity::error,
         "OCL_ICD_VENDORS does not end in a slash",
         "this loader joins it to each file's name as it is, and so finds none",
         {{"add one", export_command("OCL_ICD_VENDORS", inventory.folder / "")}}});

  const std::vector<Candidate>& all = inventory.candidates;
  for (auto at = all.begin(); at != all.end() && at->is_registered(); ++at) {
    if (auto problem = at->icd ? problem_of(probe, inventory.loader, *at) : std::nullopt)
      report.problems.push_back(std::move(*problem));
    const auto earlier = std::find_if(
        all.begin(), at, [&](const Candidate& other) { return other.is_same_driver(*at); });
    // Only ocl-icd loads a library twice, and it ignores OCL_ICD_FILENAMES.
    if (earlier != at && at->icd)
      report.problems.push_back(
          {"registration",
           "registered-twice",
           Severity::warning,
           fmt::format("the driver `{}` is registered twice", at->library),
           fmt::format("`{}` and `{}` both name it, so ocl-icd shows each device twice",
                       earlier->origin(), at->origin()),
           {unregister(probe, *at, "keep one")}});
  }
}

Remedy unregister(const Probe& probe, const Candidate& candidate, std::string text) {
  if (candidate.icd)
    return {std::move(text), disable_command(probe, candidate.icd->path)};
  if (candidate.variable.empty())
    return {std::move(text)};
  return {std::move(text), drop_command(probe, candidate.variable, candidate.library)};
}

} // namespace clforge::doctor
