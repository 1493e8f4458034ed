#pragma once

#include "cli/command_line.hpp"

namespace clforge::cli {

// An option that names a file to write a report to. Without the option its functions do nothing.
class ReportOption {
public:
  enum class Format { json, sarif, junit, html };

  explicit ReportOption(Format format) : format_(format) {}

  void add_to(Subcommand& command);
  bool is_given() const { return !file_.empty(); }

  // For before the work. An earlier report is emptied, so that it cannot stand for a run that
  // breaks off. Throws if the file cannot be written, or holds something else.
  void start() const;

  template <class Render>
  void write(const Render& render) const {
    if (is_given())
      write_file(file_, render());
  }

private:
  Format format_;
  fs::path file_;
};

} // namespace clforge::cli
