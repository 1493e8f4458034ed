#include "device/jit/program.hpp"

#include "base/text.hpp"
#include "compiler/build_options.hpp"
#include "device/jit/bitcode.hpp"
#include "device/jit/run/team.hpp"
#include "device/jit/run/worker.hpp"
#include "device/jit/tiered_kernel.hpp"
#include "program/build_flags.hpp"
#include "program/record.hpp"

#include <algorithm>
#include <deque>
#include <future>

namespace clforge::device::jit {
namespace {

// A binary is a record of three fields: the release that made it, its type, and its bitcode.
constexpr std::string_view magic = "CLFDEVIC";
constexpr std::uint64_t format = 1;
constexpr std::array<std::string_view, 3> type_names = {"object", "library", "executable"};

class StoredProgram : public Program {
public:
  StoredProgram(Type type, Bitcode bitcode)
      : type_(type),
        binary_(encode_record(
            magic,
            {format, {CLFORGE_RELEASE, type_names.at(static_cast<int>(type)), bitcode.bytes}})),
        bitcode_(decode_record(magic, binary_)->fields.back()),
        variable_bytes_(bitcode.variable_bytes), has_initializer_(bitcode.has_initializer) {
    for (Signature& signature : bitcode.signatures)
      pointers_.push_back(
          &kernels_.emplace_back(std::move(signature), bitcode_, [this] { return variables(); }));
  }

  Type type() const override { return type_; }
  const std::string& binary() const override { return binary_; }
  std::span<const Kernel* const> kernels() const override { return pointers_; }
  std::size_t variable_bytes() const override { return variable_bytes_; }
  std::string_view bitcode() const { return bitcode_; }

private:
  const Code* variables() const {
    const std::scoped_lock lock(mutex_);
    if (has_initializer_ && !variables_) {
      auto code = std::make_unique<Code>(make_object({bitcode_, initializer_name}), nullptr,
                                         Code::Role::variables);
      const Range one_work_item;
      Worker(one_work_item, Box::all_of(one_work_item).front(), Slots({}, {})).run(*code, 0, 1);
      variables_ = std::move(code);
    }
    return variables_.get();
  }

  Type type_;
  std::string binary_;
  std::string_view bitcode_;
  std::size_t variable_bytes_;
  bool has_initializer_;
  mutable std::mutex mutex_;
  mutable std::unique_ptr<const Code> variables_;
  std::deque<TieredKernel> kernels_;
  std::vector<const Kernel*> pointers_;
};

std::optional<Executable> limits_for(Program::Type type, const DeviceProfile& device) {
  if (type != Program::Type::executable)
    return std::nullopt;
  return Executable{device.number("CL_DEVICE_LOCAL_MEM_SIZE")};
}

// Calls `make(findings)`, and turns all that it reports into a log.
template <typename Make>
Outcome outcome_of(Program::Type type, Make make) {
  Outcome outcome;
  std::vector<Finding> findings;
  try {
    if (std::optional<Bitcode> bitcode = make(findings))
      outcome.program = std::make_shared<StoredProgram>(type, std::move(*bitcode));
  } catch (const Error& error) {
    outcome.has_invalid_options = dynamic_cast<const compiler::OptionError*>(&error) != nullptr;
    findings.push_back({.kind = compiler::compile_error_kind,
                        .message = error.message(),
                        .cause = error.cause(),
                        .hint = error.remedy()});
  }
  outcome.log = findings_text(findings);
  return outcome;
}

Outcome from_source(Program::Type type, const std::string& source, const std::string& options,
                    const std::map<std::string, std::string>& headers,
                    const DeviceProfile& device) {
  // Beside the first build, which waits for it. A failure will come again at the launch.
  static std::atomic_flag is_warm;
  std::future<void> warming;
  if (core_count() > 1 && !is_warm.test_and_set())
    warming = std::async(std::launch::async | std::launch::deferred, warm_code_generator);
  return outcome_of(type, [&](std::vector<Finding>& findings) {
    return compile_source({.text = source,
                           .options = split_build_options({options}),
                           .headers = headers,
                           .profile = device},
                          limits_for(type, device), findings);
  });
}

// The options for arithmetic are permissions, which this device does not use.
void check_link_options(const std::vector<std::string>& options, bool is_library) {
  constexpr std::array<std::string_view, 8> known = {"-create-library",
                                                     "-enable-link-options",
                                                     "-cl-denorms-are-zero",
                                                     "-cl-no-signed-zeros",
                                                     "-cl-unsafe-math-optimizations",
                                                     "-cl-finite-math-only",
                                                     "-cl-fast-relaxed-math",
                                                     "-cl-no-subgroup-ifp"};
  for (const std::string& option : options) {
    if (std::find(known.begin(), known.end(), option) == known.end())
      throw compiler::OptionError(
          Error(in_quotes(option) + " is not an option of clLinkProgram")
              .hint("the options are " + join({known.begin(), known.end()}, ", ")));
    if (option == "-enable-link-options" && !is_library)
      throw compiler::OptionError(
          Error("`-enable-link-options` is for libraries").hint("add `-create-library`"));
  }
}

} // namespace

Outcome compile(const std::string& source, const std::string& options,
                const std::map<std::string, std::string>& headers, const DeviceProfile& device) {
  return from_source(Program::Type::object, source, options, headers, device);
}

Outcome build(const std::string& source, const std::string& options, const DeviceProfile& device) {
  return from_source(Program::Type::executable, source, options, {}, device);
}

Outcome link(const std::vector<std::shared_ptr<const Program>>& inputs, const std::string& options,
             const DeviceProfile& device) {
  const std::vector<std::string> given = words(options);
  const bool is_library = std::find(given.begin(), given.end(), "-create-library") != given.end();
  const Program::Type type = is_library ? Program::Type::library : Program::Type::executable;
  return outcome_of(type, [&](std::vector<Finding>& findings) {
    check_link_options(given, is_library);
    std::vector<std::string_view> parts;
    parts.reserve(inputs.size());
    for (const auto& input : inputs)
      parts.push_back(static_cast<const StoredProgram&>(*input).bitcode());
    return link_bitcode(parts, limits_for(type, device), findings);
  });
}

std::shared_ptr<const Program> load(std::string_view binary) {
  const auto record = decode_record(magic, binary);
  if (!record || record->version != format || record->fields.size() != 3 ||
      record->fields[0] != CLFORGE_RELEASE)
    return nullptr;
  const auto* name = std::find(type_names.begin(), type_names.end(), record->fields[1]);
  if (name == type_names.end())
    return nullptr;
  const auto type = static_cast<Program::Type>(name - type_names.begin());
  return outcome_of(type,
                    [&](std::vector<Finding>&) {
                      return read_bitcode(std::string(record->fields[2]),
                                          type == Program::Type::executable);
                    })
      .program;
}

} // namespace clforge::device::jit
