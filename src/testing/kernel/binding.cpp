#include "testing/kernel/binding.hpp"

#include "base/text.hpp"
#include "protocol/channel.hpp"
#include "support/suggestion.hpp"
#include "testing/kernel/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace clforge::runner {
namespace {

using Kind = protocol::Argument::Kind;
using protocol::AddressSpace;
using protocol::Parameter;
using protocol::Signature;

std::size_t index_of(const LaunchArgument& argument, const Signature& kernel) {
  if (const auto index = parse_unsigned(argument.key)) {
    if (*index < kernel.parameters.size())
      return *index;
    throw argument.place
        .error(fmt::format("the test gives argument {}, but kernel `{}` takes {}", *index,
                           kernel.name, counted(kernel.parameters.size(), "argument")))
        .hint("indices start at 0");
  }
  std::vector<std::string> names;
  for (const Parameter& parameter : kernel.parameters) {
    if (parameter.name == argument.key)
      return names.size();
    names.push_back(parameter.name);
  }
  if (!names.empty() && names.front().empty())
    throw argument.place.error(fmt::format("cannot find argument `{}` by its name", argument.key))
        .because("the driver does not tell the names of this program's arguments")
        .hint("give its index instead");
  throw argument.place
      .error(fmt::format("kernel `{}` has no argument `{}`", kernel.name, argument.key))
      .hint(suggestion(argument.key, names));
}

// The form that a parameter needs, where the driver tells enough to know. A typedef can hide an
// image or a sampler, so those are believed whatever the type is called.
std::optional<std::string> form_instead_of(Kind given, const Parameter& parameter) {
  if (parameter.space == AddressSpace::unknown)
    return std::nullopt;
  const auto unless = [&](bool fits, const char* form) {
    return fits ? std::nullopt : std::optional<std::string>(form);
  };
  if (parameter.space == AddressSpace::local)
    return unless(given == Kind::local || given == Kind::local_or_null, "local TYPE[N]");
  if (parameter.type.ends_with('*'))
    return unless(given == Kind::buffer || given == Kind::local_or_null, "buffer TYPE[N] VALUES");
  if (parameter.type.starts_with("image") && parameter.type.ends_with("_t"))
    return unless(given == Kind::image, "image TYPE VALUES ...");
  if (parameter.type == "sampler_t")
    return unless(given == Kind::sampler, "sampler ...");
  if (ElementType::parse(parameter.type))
    return unless(given == Kind::value, "TYPE VALUE");
  return std::nullopt;
}

void check_slot(const Binding::Slot& slot, const Parameter& parameter,
                std::vector<std::string>& notes) {
  const LaunchArgument& given = slot.input ? *slot.input : *slot.output;
  if (const auto form = form_instead_of(given.kind, parameter))
    throw given.place
        .error(fmt::format("{} is a `{}{}`, and the test gives something else", slot.title,
                           parameter.space == AddressSpace::local ? "local " : "", parameter.type))
        .hint(fmt::format("write `{} {}`", given.key, *form));
  if (slot.input && slot.output &&
      (given.kind != slot.output->kind || given.values.size() != slot.output->values.size() ||
       given.image != slot.output->image))
    throw slot.output->place.error(
        fmt::format("`arg_in` and `arg_out` of {} differ in form or size", slot.title));

  const auto declared = ElementType::parse(replace_all(parameter.type, "*", ""));
  const ElementType type = given.values.type();
  if (!declared || (given.kind != Kind::value && given.kind != Kind::buffer))
    return;
  const std::string difference = fmt::format("{} is `{}` in the kernel, and the test gives `{}`",
                                             slot.title, parameter.type, type.name());
  if (given.kind == Kind::value && declared->size() != given.values.size())
    throw given.place.error(difference);
  if (declared->scalar != type.scalar)
    notes.push_back(difference);
}

protocol::Argument request_for(const Binding::Slot& slot, const Parameter& parameter,
                               const device::Checks& checks) {
  const LaunchArgument& given = slot.input ? *slot.input : *slot.output;
  Kind kind = given.kind;
  if (kind == Kind::local_or_null && parameter.space != AddressSpace::unknown)
    kind = parameter.space == AddressSpace::local ? Kind::local : Kind::null;
  // A guard would count against the small limit of constant memory, which no kernel writes to.
  return {kind,
          given.values.size(),
          slot.input != nullptr,
          slot.output != nullptr || given.dump != LaunchArgument::Dump::none,
          parameter.space == AddressSpace::global && !checks.bounds,
          given.image,
          given.sampler,
          given.access,
          checks.uninitialized && (!slot.input || given.is_unset)};
}

} // namespace

void Binding::read_content(std::size_t argument, std::uint64_t offset, std::string& piece) const {
  const std::size_t size = protocol::piece_size(request.arguments[argument].size, offset);
  if (const Slot& slot = slots[argument]; slot.input)
    slot.input->values.read(offset, size, piece);
  else
    Comparison(*slot.output, true).fill(offset, size, piece);
}

Binding bind_arguments(const Launch& launch, const Signature& kernel,
                       const device::Checks& checks) {
  Binding binding = {{kernel.name, launch.global_size, {}, launch.global_offset}};
  std::vector<std::size_t> default_size = kernel.required_local_size;
  default_size.resize(launch.global_size.size(), 1);
  binding.request.local_size = launch.local_size.value_or(default_size);

  for (const Parameter& parameter : kernel.parameters)
    binding.slots.push_back(
        {fmt::format("argument {}{}", binding.slots.size(),
                     parameter.name.empty() ? "" : " (`" + parameter.name + "`)")});
  for (const LaunchArgument& argument : launch.arguments) {
    Binding::Slot& slot = binding.slots[index_of(argument, kernel)];
    const LaunchArgument*& side = argument.is_output ? slot.output : slot.input;
    if (side)
      throw argument.place.error(
          fmt::format("{} was already given on line {}", slot.title, side->place.line));
    side = &argument;
  }

  std::vector<std::string> missing;
  for (const Binding::Slot& slot : binding.slots)
    if (!slot.input && !slot.output)
      missing.push_back(slot.title);
  if (!missing.empty())
    throw launch.place
        .error(fmt::format("kernel `{}` takes {}, but the test gives {}", kernel.name,
                           counted(binding.slots.size(), "argument"),
                           binding.slots.size() - missing.size()))
        .hint("add `arg_in` or `arg_out` for " + join(missing, ", "));

  for (std::size_t i = 0; i < binding.slots.size(); ++i) {
    check_slot(binding.slots[i], kernel.parameters[i], binding.notes);
    binding.request.arguments.push_back(
        request_for(binding.slots[i], kernel.parameters[i], checks));
  }
  return binding;
}

std::optional<std::string> beyond_device(const protocol::Launch& request,
                                         const DeviceProfile& device) {
  const std::vector<std::uint64_t> sides = device.numbers("CL_DEVICE_MAX_WORK_ITEM_SIZES");
  const std::uint64_t most_items = device.number("CL_DEVICE_MAX_WORK_GROUP_SIZE");
  std::uint64_t items = 1;
  for (std::size_t i = 0; i < request.local_size.size() && i < sides.size(); ++i) {
    items *= request.local_size[i];
    if (request.local_size[i] > sides[i] || items > most_items)
      return fmt::format("a work-group of {} is more than the device allows ({}, and {} in all)",
                         fmt::join(request.local_size, "x"), fmt::join(sides, "x"), most_items);
  }

  const std::uint64_t largest = device.number("CL_DEVICE_MAX_MEM_ALLOC_SIZE");
  for (const protocol::Argument& argument : request.arguments) {
    if (argument.has_content() && argument.size > largest)
      return fmt::format("an argument of {} is more than the device allows ({})",
                         size_text(argument.size), size_text(largest));
    if ((argument.kind == Kind::image || argument.kind == Kind::sampler) &&
        !device.flag("CL_DEVICE_IMAGE_SUPPORT"))
      return "the device has no images";
  }
  return std::nullopt;
}

} // namespace clforge::runner
