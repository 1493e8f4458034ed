#include "device/api/call.hpp"

#include "base/text.hpp"
#include "device/report/host_stack.hpp"
#include "device/report/report.hpp"
#include "device/settings.hpp"
#include "program/status.hpp"

#include <clforge/error.hpp>

#include <CL/cl_ext.h>

#include <cstdio>

namespace clforge::device::api {
namespace {

class Refusal : public Error {
public:
  Refusal(cl_int code, std::string sentence, bool is_misuse)
      : Error(std::move(sentence)), code(code), is_misuse(is_misuse) {}

  cl_int code;
  bool is_misuse;
};

// Correct programs try these and fall back: another type of device, a stale cache, a vendor's
// options or functions, an image format.
bool answers_a_probe(cl_int code) {
  switch (code) {
  case CL_BUILD_PROGRAM_FAILURE:
  case CL_COMPILE_PROGRAM_FAILURE:
  case CL_DEVICE_NOT_FOUND:
  case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
  case CL_IMAGE_FORMAT_NOT_SUPPORTED:
  case CL_INVALID_BINARY:
  case CL_INVALID_BUILD_OPTIONS:
  case CL_INVALID_COMPILER_OPTIONS:
  case CL_INVALID_LINKER_OPTIONS:
  case CL_KERNEL_ARG_INFO_NOT_AVAILABLE:
  case CL_LINK_PROGRAM_FAILURE:
  case CL_PLATFORM_NOT_FOUND_KHR:
    return true;
  default:
    return false;
  }
}

void report_misuse(const char* function, const std::string& text) {
  Finding finding = {.kind = "api-misuse", .message = text, .rule = function};
  report::HostStack::here().locate(finding);
  report::finding(finding);
  report::stop_in_debugger(finding);
}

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
  bool is_misuse = false;
  try {
    throw;
  } catch (const Refusal& refusal) {
    code = refusal.code;
    sentence = refusal.what();
    is_misuse = refusal.is_misuse;
  } catch (const std::bad_alloc&) {
    code = CL_OUT_OF_HOST_MEMORY;
  } catch (const std::exception& error) {
    sentence = error.what();
  }
  try {
    const std::string text =
        fmt::format("{} failed with {}: {}", function_, status_text(code), sentence);
    // A query that is no misuse has been answered, and needs no words among findings.
    const bool is_checked = code != CL_PLATFORM_NOT_FOUND_KHR && report::checks().api;
    if (is_checked && is_misuse)
      report_misuse(function_, text);
    else if (explains_on_stderr() &&
             !(is_checked && std::string_view(function_).starts_with("clGet")))
      std::fprintf(stderr, "clforge: %s\n", text.c_str());
    if (const auto context = context_.lock(); context && context->listener)
      context->listener(text);
  } catch (const std::exception&) {
    return code; // With no memory left for the words, the code must still get out.
  }
  return code;
}

void throw_refusal(cl_int code, fmt::string_view sentence, fmt::format_args values) {
  throw Refusal(code, fmt::vformat(sentence, values), !answers_a_probe(code));
}

void decline(cl_int code, std::string sentence) {
  throw Refusal(code, std::move(sentence), false);
}

void require_pointer(const void* pointer, const char* name) {
  require(pointer != nullptr, CL_INVALID_VALUE, "`{}` must not be null", name);
}

void require_callback_for(const void* user_data, bool has_callback) {
  require(has_callback || !user_data, CL_INVALID_VALUE,
          "`user_data` must be null when `pfn_notify` is");
}

} // namespace clforge::device::api
