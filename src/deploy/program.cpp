#include "deploy/program.hpp"

#include "target/target.hpp"

namespace clforge::deploy {

void add_program(Payload& payload, const Artifact& program) {
  payload.add(FileEntry::of_file("bin" / program.file.filename(), program.file));
  for (const fs::path& kernel : program.kernels())
    payload.add(FileEntry::of_file(
        "bin" / kernel.lexically_relative(fs::canonical(program.file.parent_path())), kernel));
}

ExitStatus run_program(const Environment& environment, const Artifact& program, Command command) {
  Target& target = *environment.target;
  Environment own = environment;
  own.variables = std::move(command.variables);
  fs::path file = program.file;
  if (target.is_remote()) {
    Payload payload;
    add_program(payload, program);
    add_needed_libraries(payload, "lib", environment);
    std::vector<FileEntry> entries;
    for (const auto& [path, entry] : payload.entries())
      entries.push_back(entry);
    const fs::path folder = target.make_folder(std::move(entries));
    file = folder / "bin" / file.filename();
    own.prepend_to("LD_LIBRARY_PATH", folder / "lib");
  }
  command.variables = std::move(own.variables);
  command.words.insert(command.words.begin(), file);
  command.words.insert(command.words.begin(), environment.emulator.begin(),
                       environment.emulator.end());
  // What it writes must outlast the run, and adb starts in a folder that cannot be written.
  if (target.machine().is_android)
    command.folder = target.home();
  const auto child = target.start(
      command, {.input = STDIN_FILENO, .output = STDOUT_FILENO, .errors = STDERR_FILENO});
  child->wait_until(Clock::time_point::max());
  return child->finish();
}

} // namespace clforge::deploy
