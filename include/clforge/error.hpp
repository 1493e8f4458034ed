#pragma once

#include <clforge/export.h>

#include <exception>
#include <string>

namespace clforge {

// What clforge throws: what failed, why, and what to try.
//
//   throw Error("cannot load `blur.spv`").because("...").hint("...");
class CLFORGE_API Error : public std::exception {
public:
  explicit Error(std::string message);

  Error&& because(std::string cause) &&;
  Error&& hint(std::string remedy) &&;

  const std::string& message() const noexcept { return message_; }
  const std::string& cause() const noexcept { return cause_; }
  const std::string& remedy() const noexcept { return remedy_; }

  // The message, followed by a `cause:` and a `hint:` line where there is one.
  const char* what() const noexcept override { return text_.c_str(); }

private:
  void compose();

  std::string message_;
  std::string cause_;
  std::string remedy_;
  std::string text_;
};

} // namespace clforge
