#include <clforge/error.hpp>

#include <utility>

namespace clforge {

Error::Error(std::string message) : message_(std::move(message)), text_(message_) {}

Error&& Error::because(std::string cause) && {
  cause_ = std::move(cause);
  compose();
  return std::move(*this);
}

Error&& Error::hint(std::string remedy) && {
  remedy_ = std::move(remedy);
  compose();
  return std::move(*this);
}

void Error::compose() {
  text_ = message_;
  if (!cause_.empty())
    text_ += "\n  cause: " + cause_;
  if (!remedy_.empty())
    text_ += "\n  hint: " + remedy_;
}

} // namespace clforge
