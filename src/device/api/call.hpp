#pragma once

// The edge of the device. An entry point runs its body in `guard` or `create`, and the body calls
// `refuse` or `require` with the specification's code and a sentence that names the argument and
// the rule. The sentence goes to the context's callback, and to standard error if that is asked
// for; under the check `api` it is a finding.

#include "device/core/context.hpp"

#include <fmt/core.h>

namespace clforge::device::api {

// One call of an entry point.
class Call {
public:
  explicit Call(const char* function) : function_(function), outer_(current_) { current_ = this; }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() { current_ = outer_; }

  // The first context that this thread's call comes across is the one that hears of its failure.
  static void concerns(const std::weak_ptr<core::Context>& context);

  // The entry point that this thread is in.
  static const char* current_function() { return current_->function_; }

  // Reports the exception that is being handled, and gives its code.
  cl_int fail() const noexcept;

private:
  // NOLINTNEXTLINE(bugprone-dynamic-static-initializers): it is constant-initialized.
  static constinit thread_local Call* current_;

  const char* function_;
  Call* outer_; // A callback may call the API.
  std::weak_ptr<core::Context> context_;
};

[[noreturn]] void throw_refusal(cl_int code, fmt::string_view sentence, fmt::format_args values);

template <class... Values>
[[noreturn]] void refuse(cl_int code, fmt::format_string<Values...> sentence, Values&&... values) {
  throw_refusal(code, sentence, fmt::make_format_args(values...));
}

template <class... Values>
void require(bool holds, cl_int code, fmt::format_string<Values...> sentence, Values&&... values) {
  if (!holds)
    throw_refusal(code, sentence, fmt::make_format_args(values...));
}

// Refuses what a correct program may ask for, to learn whether the device has it.
[[noreturn]] void decline(cl_int code, std::string sentence);

// Refuses a null pointer with CL_INVALID_VALUE.
void require_pointer(const void* pointer, const char* name);
// Refuses `user_data` without a callback to give it to.
void require_callback_for(const void* user_data, bool has_callback);

template <class Body>
cl_int guard(const char* function, const Body& body) {
  const Call call(function);
  try {
    body();
    return CL_SUCCESS;
  } catch (const std::exception&) {
    return call.fail();
  }
}

// For entry points that return a handle or a pointer, and null if they fail.
template <class Body>
auto create(const char* function, cl_int* errcode_ret, const Body& body) {
  decltype(body()) result = nullptr;
  const cl_int code = guard(function, [&] { result = body(); });
  if (errcode_ret)
    *errcode_ret = code;
  return result;
}

// A list of names and values that ends in 0, with that 0; or nothing for null. A name that comes
// twice is refused with `code`.
template <class Property>
std::vector<Property> property_list(const Property* properties, cl_int code) {
  if (!properties)
    return {};
  std::size_t end = 0;
  for (; properties[end] != 0; end += 2)
    for (std::size_t earlier = 0; earlier < end; earlier += 2)
      require(properties[earlier] != properties[end], code, "`properties` names {:#x} twice",
              properties[end]);
  return {properties, properties + end + 1};
}

} // namespace clforge::device::api
