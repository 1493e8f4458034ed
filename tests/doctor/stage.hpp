#pragma once

#include "harness/drivers.hpp"

namespace clforge::test {

// One run of doctor.
struct Visit {
  int status = 0;
  std::vector<std::string> causes; // Such as "error: empty-icd".
  std::string text;                // All that the findings say.
  std::vector<std::string> chain;  // Such as "ok driver pocl.icd: libpocl.so.2".
  // Whether clinfo, run just after it, listed a device. That is what any program sees.
  bool programs_see_device = false;
};

// A machine that a test breaks with the functions of stage.sh.
class Stage : public Sandbox {
public:
  Stage();

  // Runs a script there, and gives a visit for each time that it called `doctor`.
  std::vector<Visit> play(const std::string& script) const;
  // The same for a script after which doctor is called once.
  Visit visit(const std::string& script) const;

  // After `script`, doctor must find exactly this, and nothing once its command has been run.
  Visit expect_cure(const std::string& script, const std::string& cause,
                    const std::string& severity = "error") const;

  // A script that registers, as faulty.icd, PoCL with a fault of tests/drivers/faulty_driver.cpp.
  static std::string faulty(const std::string& fault);
  // One that registers Oclgrind.
  static std::string oclgrind();
};

} // namespace clforge::test
