#include "device/api/call.hpp"

#include "base/text.hpp"
#include "device/settings.hpp"
#include "program/status.hpp"

#include <clforge/error.hpp>

#include <cstdio>

namespace clforge::device::api {
namespace {

class Refusal : public Error {
public:
  Refusal(cl_int code, std::string sentence) : Error(std::move(sentence)), code(code) {}

  cl_int code;
};

bool explains_on_stderr() {
  static const bool wanted = [] {
    const std::string setting = environment_variable(explain_variable);
    return !setting.empty() && setting != "0";
  }();
  return wanted;
}

} // namespace

constinit thread_local Call* Call::current_ = nullptr;

void Call::concerns(const std::weak_ptr<core::Context>& context) {
  if (current_ && current_->context_.expired())
    current_->context_ = context;
}

cl_int Call::fail() const noexcept {
  cl_int code = CL_OUT_OF_RESOURCES;
  const char* sentence = "the host is out of memory";
  try {
    throw;
  } catch (const Refusal& refusal) {
    code = refusal.code;
    sentence = refusal.what();
  } catch (const std::bad_alloc&) {
    code = CL_OUT_OF_HOST_MEMORY;
  } catch (const std::exception& error) {
    sentence = error.what();
  }
  try {
    const std::string text =
        fmt::format("{} failed with {}: {}", function_, status_text(code), sentence);
    if (explains_on_stderr())
      std::fprintf(stderr, "clforge: %s\n", text.c_str());
    if (const auto context = context_.lock(); context && context->listener)
      context->listener(text);
  } catch (const std::exception&) {
    return code; // With no memory left for the words, the code must still get out.
  }
  return code;
}

void throw_refusal(cl_int code, fmt::string_view sentence, fmt::format_args values) {
  throw Refusal(code, fmt::vformat(sentence, values));
}

void require_pointer(const void* pointer, const char* name) {
  require(pointer != nullptr, CL_INVALID_VALUE, "`{}` must not be null", name);
}

void require_callback_for(const void* user_data, bool has_callback) {
  require(has_callback || !user_data, CL_INVALID_VALUE,
          "`user_data` must be null when `pfn_notify` is");
}

} // namespace clforge::device::api
