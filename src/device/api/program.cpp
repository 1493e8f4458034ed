#include "device/api/program.hpp"

#include "base/text.hpp"
#include "device/api/answer.hpp"
#include "device/api/device.hpp"
#include "device/report/report.hpp"

using namespace clforge::device;
using namespace clforge::device::api;

namespace {

cl_program_binary_type binary_type(const jit::Program* code) {
  if (!code)
    return CL_PROGRAM_BINARY_TYPE_NONE;
  if (code->type() == jit::Program::Type::object)
    return CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
  return code->type() == jit::Program::Type::library ? CL_PROGRAM_BINARY_TYPE_LIBRARY
                                                     : CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
}

// The answer is a list of the application's own pointers, to be written through.
void answer_binaries(const Answer& answer, const jit::Program* code) {
  answer.reserve(sizeof(unsigned char*));
  if (char* out = answer.out ? *static_cast<char**>(answer.out) : nullptr; out && code)
    code->binary().copy(out, code->binary().size());
}

} // namespace

std::shared_ptr<const jit::Program> api::executable_of(const core::Program& program) {
  auto code = program.executable();
  if (!code)
    refuse(CL_INVALID_PROGRAM_EXECUTABLE, "`program` has no executable: {}",
           program.state().status == CL_BUILD_ERROR
               ? "its build failed, and CL_PROGRAM_BUILD_LOG says why"
               : "call clBuildProgram or clLinkProgram first");
  return code;
}

std::vector<std::string> api::kernel_names(const jit::Program& executable) {
  std::vector<std::string> names;
  for (const jit::Kernel* kernel : executable.kernels())
    names.push_back(kernel->signature().name);
  return names;
}

cl_program clCreateProgramWithSource(cl_context handle, cl_uint count, const char** strings,
                                     const size_t* lengths, cl_int* errcode_ret) {
  return create(__func__, errcode_ret, [&] {
    const auto context = find(handle, "context");
    require(count != 0, CL_INVALID_VALUE, "`count` must not be 0");
    require_pointer(strings, "strings");
    std::string source;
    for (cl_uint i = 0; i < count; ++i) {
      require(strings[i] != nullptr, CL_INVALID_VALUE, "`strings[{}]` must not be null", i);
      // Programs often count the terminator, or the slack of a buffer, into a length.
      source.append(strings[i], lengths && lengths[i] != 0 ? ::strnlen(strings[i], lengths[i])
                                                           : std::strlen(strings[i]));
    }
    return publish(
        make<core::Program>(context, core::Program::Origin::source, std::move(source), nullptr));
  });
}

cl_program clCreateProgramWithBinary(cl_context handle, cl_uint num_devices,
                                     const cl_device_id* device_list, const size_t* lengths,
                                     const unsigned char** binaries, cl_int* binary_status,
                                     cl_int* errcode_ret) {
  return create(__func__, errcode_ret, [&] {
    const auto context = find(handle, "context");
    require_pointer(device_list, "device_list");
    require_device_list(num_devices, device_list);
    require_pointer(lengths, "lengths");
    require_pointer(binaries, "binaries");
    require(num_devices == 1, CL_INVALID_DEVICE, "`device_list` must name the device only once");
    const bool is_given = binaries[0] && lengths[0] != 0;
    const auto code =
        is_given ? jit::load({reinterpret_cast<const char*>(binaries[0]), lengths[0]}) : nullptr;
    if (binary_status)
      binary_status[0] = code ? CL_SUCCESS : is_given ? CL_INVALID_BINARY : CL_INVALID_VALUE;
    require(is_given, CL_INVALID_VALUE, "`binaries[0]` is null or `lengths[0]` is 0");
    require(code != nullptr, CL_INVALID_BINARY,
            "`binaries[0]` is damaged, or is not from this release of the built-in device{}",
            report::needs_sources() ? ", or was built without checks and so has no source lines"
                                    : "");
    return publish(make<core::Program>(context, core::Program::Origin::binary, "", code));
  });
}

cl_int clRetainProgram(cl_program program) {
  return retain(__func__, program, "program");
}

cl_int clReleaseProgram(cl_program program) {
  return release(__func__, program, "program");
}

cl_int clGetProgramInfo(cl_program handle, cl_program_info query, size_t size, void* value,
                        size_t* size_ret) {
  return guard(__func__, [&] {
    const auto program = find(handle, "program");
    const auto code = program->state().code;
    const Answer answer{size, value, size_ret};
    switch (query) {
    case CL_PROGRAM_REFERENCE_COUNT:
      return answer.value<cl_uint>(reference_count(*program));
    case CL_PROGRAM_CONTEXT:
      return answer.value<cl_context>(handle_of(program->context()));
    case CL_PROGRAM_NUM_DEVICES:
      return answer.value<cl_uint>(1);
    case CL_PROGRAM_DEVICES:
      return answer.value<cl_device_id>(the_device());
    case CL_PROGRAM_SOURCE:
      return answer.text(program->source);
    case CL_PROGRAM_IL:
      return answer.nothing();
    case CL_PROGRAM_BINARY_SIZES:
      return answer.value<size_t>(code ? code->binary().size() : 0);
    case CL_PROGRAM_BINARIES:
      return answer_binaries(answer, code.get());
    case CL_PROGRAM_NUM_KERNELS:
      return answer.value<size_t>(executable_of(*program)->kernels().size());
    case CL_PROGRAM_KERNEL_NAMES:
      return answer.text(clforge::join(kernel_names(*executable_of(*program)), ";"));
    case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
    case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
      return answer.flag(false);
    default:
      unknown_query(query);
    }
  });
}

cl_int clGetProgramBuildInfo(cl_program handle, cl_device_id device, cl_program_build_info query,
                             size_t size, void* value, size_t* size_ret) {
  return guard(__func__, [&] {
    const core::Program::State state = find(handle, "program")->state();
    require_device(device, "device");
    const Answer answer{size, value, size_ret};
    switch (query) {
    case CL_PROGRAM_BUILD_STATUS:
      return answer.value<cl_build_status>(state.status);
    case CL_PROGRAM_BUILD_OPTIONS:
      return answer.text(state.options);
    case CL_PROGRAM_BUILD_LOG:
      return answer.text(state.log);
    case CL_PROGRAM_BINARY_TYPE:
      return answer.value<cl_program_binary_type>(binary_type(state.code.get()));
    case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE:
      return answer.value<size_t>(state.code ? state.code->variable_bytes() : 0);
    default:
      unknown_query(query);
    }
  });
}
