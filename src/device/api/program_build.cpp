#include "base/text.hpp"
#include "device/api/device.hpp"
#include "device/api/program.hpp"
#include "device/core/device.hpp"
#include "device/report/journal.hpp"
#include "device/report/report.hpp"

using namespace clforge::device;
using namespace clforge::device::api;

namespace {

using Notify = void(CL_CALLBACK*)(cl_program, void*);
using Origin = core::Program::Origin;

const clforge::DeviceProfile& profile() {
  return core::Device::get().compiler_profile();
}

std::string_view first_error(std::string_view log) {
  const auto lines = clforge::split(clforge::trim(log), '\n');
  for (const std::string_view line : lines)
    if (clforge::contains(line, "error"))
      return line;
  return lines.front();
}

// What clBuildProgram, clCompileProgram and clLinkProgram share. Each is done when it returns, so
// the callback comes before that.
class Step {
public:
  Step(cl_uint num_devices, const cl_device_id* device_list, const char* options, Notify notify,
       void* user_data)
      : options(options ? options : ""), notify_(notify), user_data_(user_data) {
    require_device_list(num_devices, device_list);
    require_callback_for(user_data, notify != nullptr);
  }

  void run(const std::shared_ptr<core::Program>& program,
           const std::function<jit::Outcome()>& action, cl_int options_code,
           cl_int failure_code) const {
    using Obstacle = core::Program::Obstacle;
    jit::Outcome outcome;
    const Obstacle obstacle = program->rebuild(options, action, outcome);
    require(obstacle != Obstacle::is_building, CL_INVALID_OPERATION,
            "another thread is building `program`");
    require(obstacle != Obstacle::has_kernels, CL_INVALID_OPERATION,
            "`program` cannot be built again until its kernels are released");
    if (outcome.program)
      report::reached(report::Milestone::program_built);
    else
      report::reached(report::Milestone::build_failed, first_error(outcome.log));
    if (notify_)
      notify_(handle_of(program), user_data_);
    if (outcome.has_invalid_options)
      refuse(options_code, "`options` is not valid: {}", first_error(outcome.log));
    if (!outcome.program)
      refuse(failure_code, "{} (CL_PROGRAM_BUILD_LOG has the whole log)", first_error(outcome.log));
  }

  const std::string options;

private:
  Notify notify_;
  void* user_data_;
};

} // namespace

cl_int clBuildProgram(cl_program handle, cl_uint num_devices, const cl_device_id* device_list,
                      const char* options, Notify pfn_notify, void* user_data) {
  return guard(__func__, [&] {
    const auto program = find(handle, "program");
    const Step step(num_devices, device_list, options, pfn_notify, user_data);
    require(program->origin != Origin::link, CL_INVALID_OPERATION,
            "`program` came from clLinkProgram, so it has no source or binary to build");
    const auto build = [&]() -> jit::Outcome {
      if (program->origin == Origin::source)
        return jit::build(program->source, step.options, profile());
      if (program->binary->type() == jit::Program::Type::executable)
        return {program->binary};
      return jit::link({program->binary}, "", profile());
    };
    step.run(program, build, CL_INVALID_BUILD_OPTIONS, CL_BUILD_PROGRAM_FAILURE);
  });
}

cl_int clCompileProgram(cl_program handle, cl_uint num_devices, const cl_device_id* device_list,
                        const char* options, cl_uint num_input_headers,
                        const cl_program* input_headers, const char** header_include_names,
                        Notify pfn_notify, void* user_data) {
  return guard(__func__, [&] {
    const auto program = find(handle, "program");
    const Step step(num_devices, device_list, options, pfn_notify, user_data);
    const bool has_headers = num_input_headers != 0;
    require(
        has_headers == (input_headers != nullptr) &&
            has_headers == (header_include_names != nullptr),
        CL_INVALID_VALUE,
        "`num_input_headers` is {}, so `input_headers` and `header_include_names` must {}be null",
        num_input_headers, has_headers ? "not " : "");
    require(program->origin == Origin::source, CL_INVALID_OPERATION,
            "`program` has no source to compile");
    std::map<std::string, std::string> headers; // Of two with one name, the first counts.
    for (cl_uint i = 0; i < num_input_headers; ++i) {
      const auto header = find(input_headers[i], {"input_headers", i});
      require(header->origin == Origin::source, CL_INVALID_OPERATION,
              "`input_headers[{}]` has no source", i);
      require(header_include_names[i] != nullptr, CL_INVALID_VALUE,
              "`header_include_names[{}]` must not be null", i);
      headers.emplace(header_include_names[i], header->source);
    }
    step.run(
        program, [&] { return jit::compile(program->source, step.options, headers, profile()); },
        CL_INVALID_COMPILER_OPTIONS, CL_COMPILE_PROGRAM_FAILURE);
  });
}

// A link that fails still gives a program, so that its log can be read.
cl_program clLinkProgram(cl_context handle, cl_uint num_devices, const cl_device_id* device_list,
                         const char* options, cl_uint num_input_programs,
                         const cl_program* input_programs, Notify pfn_notify, void* user_data,
                         cl_int* errcode_ret) {
  cl_program result = nullptr;
  const cl_int code = guard(__func__, [&] {
    const auto context = find(handle, "context");
    const Step step(num_devices, device_list, options, pfn_notify, user_data);
    require(num_input_programs != 0, CL_INVALID_VALUE, "`num_input_programs` must not be 0");
    require_pointer(input_programs, "input_programs");
    std::vector<std::shared_ptr<const jit::Program>> inputs;
    for (cl_uint i = 0; i < num_input_programs; ++i) {
      inputs.push_back(find(input_programs[i], {"input_programs", i})->state().code);
      require(inputs[i] && inputs[i]->type() != jit::Program::Type::executable,
              CL_INVALID_OPERATION,
              "`input_programs[{}]` is neither a compiled object nor a library", i);
    }
    jit::Outcome outcome = jit::link(inputs, step.options, profile());
    if (outcome.has_invalid_options)
      refuse(CL_INVALID_LINKER_OPTIONS, "`options` is not valid: {}", first_error(outcome.log));
    const auto program = make<core::Program>(context, Origin::link, "", nullptr);
    result = publish(program);
    step.run(
        program, [&] { return std::move(outcome); }, CL_INVALID_LINKER_OPTIONS,
        CL_LINK_PROGRAM_FAILURE);
  });
  if (errcode_ret)
    *errcode_ret = code;
  return result;
}
