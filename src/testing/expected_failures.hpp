#pragma once

#include "testing/result.hpp"

namespace clforge::runner {

// Known faults, by test and device, from the files that docs/testing.md describes.
class ExpectedFailures {
public:
  void read(const fs::path& file);

  // Turns a listed failure into `xfail`, and a listed pass into `fail`.
  void apply(Result& result) const;

private:
  struct Rule {
    std::vector<std::string> tests;
    std::string device;
    std::string driver_version;
    std::string environment;
    std::string reason;
    std::string file;

    bool covers(const Result& result) const;
  };

  std::vector<Rule> rules_;
};

} // namespace clforge::runner
