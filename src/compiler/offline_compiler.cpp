#include "compiler/offline_compiler.hpp"

#include "base/text.hpp"
#include "program/includes.hpp"
#include "program/record.hpp"

#include <algorithm>

namespace clforge::compiler {
namespace {

bool has_mark(const std::vector<std::string>& pattern, std::string_view mark) {
  return std::any_of(pattern.begin(), pattern.end(),
                     [&](const std::string& word) { return contains(word, mark); });
}

} // namespace

std::string one_text(const std::vector<Source>& sources, std::vector<std::string>& options) {
  std::string text;
  std::vector<std::string> folders;
  for (const Source& source : sources) {
    text += line_mark(source.first_line, source.name) + source.text + "\n";
    folders.push_back("-I" + (fs::current_path() / source.folder).native());
  }
  options.insert(options.begin(), folders.begin(), folders.end());
  return text;
}

bool has_offline_binaries(const Environment& environment) {
  return has_mark(environment.kernel_compiler, "{output}");
}

OfflineRun run_offline_compiler(const Environment& environment, const Input& input,
                                std::vector<std::string> options, Seconds limit) {
  const ScratchFolder scratch;
  const fs::path source = input.text ? scratch.path() / "program.cl" : fs::absolute(input.name);
  const fs::path binary = scratch.path() / "program.bin";
  if (input.text)
    write_file(source, *input.text);
  for (std::string& word : options)
    if (word.starts_with("-I"))
      word = "-I" + fs::absolute(word.substr(2)).native();

  std::vector<std::string> pattern = environment.kernel_compiler;
  for (const char* mark : {"{options}", "{input}"})
    if (!has_mark(pattern, mark))
      pattern.emplace_back(mark);
  // On a target, the environment's variables name that machine's folders.
  Command command = {
      {}, scratch.path(), environment.is_remote() ? Variables() : environment.variables};
  for (const std::string& word : pattern) {
    if (word == "{options}")
      command.words.insert(command.words.end(), options.begin(), options.end());
    else if (contains(word, "{options}"))
      command.words.push_back(replace_all(word, "{options}", join(options, " ")));
    else
      command.words.push_back(
          replace_all(replace_all(word, "{output}", binary.native()), "{input}", source.native()));
  }
  OfflineRun result = {run(command, {.timeout = limit, .merge_errors = true}), command};
  if (result.ok() && is_file(binary))
    result.binary = read_file(binary, max_binary_size);
  return result;
}

OfflineRun make_offline_binary(const Environment& environment, const Input& input,
                               std::vector<std::string> options, Seconds limit) {
  OfflineRun result = run_offline_compiler(environment, input, std::move(options), limit);
  if (result.timed_out || result.status.signal != 0 || (result.ok() && result.binary.empty()))
    throw Error(result.timed_out ? "the kernel compiler ran out of time"
                : result.ok()    ? "the kernel compiler wrote no binary"
                                 : "the kernel compiler ended with " + result.status.text())
        .because(std::string(trim(result.log())));
  return result;
}

} // namespace clforge::compiler
