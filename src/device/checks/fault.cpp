#include "device/checks/fault.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace clforge::device::checks {
namespace {

using Problem = Fault::Problem;
using std::to_string;

std::int64_t divide_down(std::int64_t value, std::uint64_t by) {
  const auto divisor = static_cast<std::int64_t>(std::max<std::uint64_t>(by, 1));
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

std::string subscripts(const Elements& elements, std::int64_t index) {
  std::string text;
  for (std::size_t i = elements.dimensions.size(); i-- > 0;) {
    const std::int64_t outer = i == 0 ? 0 : divide_down(index, elements.dimensions[i]);
    const std::int64_t own = index - outer * static_cast<std::int64_t>(elements.dimensions[i]);
    text.insert(0, "[" + to_string(own) + "]");
    index = outer;
  }
  return text;
}

// "`a[7]`", "part of `a[7]`" or "16 bytes at `a[7]`", with `before` in front of the name.
std::string bytes_of(const std::string& before, const std::string& name, const Elements& elements,
                     std::int64_t offset, std::uint64_t size) {
  const std::int64_t index = elements.dimensions.empty() ? 0 : divide_down(offset, elements.size);
  const std::int64_t within = offset - index * static_cast<std::int64_t>(elements.size);
  std::string element = before + in_quotes(name + subscripts(elements, index));
  if (within == 0 && size == elements.size)
    return element;
  if (within == 0 && size > elements.size)
    return counted(size, "byte") + " at " + element;
  return counted(size, "byte") + " at offset " + to_string(within) + " of " + element;
}

// "64 ints", or "3 elements of type `Particle`".
std::string amount(const Elements& elements, std::uint64_t bytes) {
  if (elements.type.empty() || elements.size == 0 || bytes % elements.size != 0 ||
      elements.dimensions.empty())
    return counted(bytes, "byte");
  constexpr std::array plain = {"char", "short", "int", "long", "half", "float", "double"};
  std::string_view stem = elements.type;
  stem = stem.substr(0, stem.find_last_not_of("0123456789") + 1).substr(stem[0] == 'u' ? 1 : 0);
  if (std::find(plain.begin(), plain.end(), stem) != plain.end() && stem != "half")
    return counted(bytes / elements.size, elements.type);
  return counted(bytes / elements.size, "element") + " of type " + in_quotes(elements.type);
}

template <typename Numbers>
std::string tuple(const Numbers& numbers, std::size_t count, const char* separator = ",") {
  std::vector<std::string> parts;
  parts.reserve(count);
  for (std::size_t i = 0; i < count; ++i)
    parts.push_back(to_string(numbers[i]));
  return join(parts, separator);
}

class Wording {
public:
  Wording(const Fault& fault, const Map& map, const Range& range)
      : fault_(fault), map_(map), range_(range), variable_(map.variables[fault.variable]) {
    finding_.location = map.site(fault.side.place).location;
    finding_.stack = map.stack(fault.side.place);
  }

  Finding finding() && {
    switch (fault_.problem) {
    case Problem::race:
    case Problem::same_value:
      race();
      break;
    case Problem::barrier_missed:
    case Problem::other_barrier:
    case Problem::other_arguments:
      divergence();
      break;
    case Problem::unset:
      unset();
      break;
    case Problem::unwaited_copy:
      say("async-copy", group(fault_.side) + " ends without waiting for this async copy",
          "pass its event to `wait_group_events` before the kernel returns");
      break;
    case Problem::invalid_event:
      say("async-copy", actor(fault_.side) + " waits for an event that no async copy has returned",
          "wait only for the results of `async_work_group_copy`, and for each only once");
      break;
    case Problem::division:
      say("division-by-zero", actor(fault_.side) + " divides an integer by zero",
          "test the divisor first: the result differs between devices");
      break;
    case Problem::runaway:
      say("launch-stopped",
          actor(fault_.side) + " seems to be in an endless loop, so the launch was stopped",
          "mend the fault that is reported at this line");
      finding_.cause = "it has made " + to_string(fault_.detail) + " faulty accesses in a row";
      break;
    default:
      access();
    }
    return std::move(finding_);
  }

private:
  void say(const char* kind, std::string message, std::string hint = {}) {
    finding_.kind = kind;
    finding_.message = std::move(message);
    finding_.hint = std::move(hint);
  }

  std::array<std::uint64_t, 3> group_id(std::uint64_t linear) const {
    std::array<std::uint64_t, 3> id = {};
    for (unsigned axis = 0; axis < 3; ++axis) {
      id[axis] = linear % range_.groups_along(axis);
      linear /= range_.groups_along(axis);
    }
    return id;
  }

  std::string group(const Fault::Side& side) const {
    return "work-group (" + tuple(group_id(side.group), 3) + ")";
  }

  std::string actor(const Fault::Side& side) const {
    if (side.item == Fault::Side::no_item)
      return "an async copy of " + group(side);
    std::array<std::uint64_t, 3> id = group_id(side.group);
    std::uint64_t linear = side.item;
    for (unsigned axis = 0; axis < 3; ++axis) {
      const std::uint64_t first = id[axis] * range_.local_size[axis];
      const std::uint64_t size =
          std::min<std::uint64_t>(range_.local_size[axis], range_.global_size[axis] - first);
      id[axis] = range_.global_offset[axis] + first + linear % size;
      linear /= size;
    }
    return "work-item (" + tuple(id, 3) + ")";
  }

  std::string verb(const Fault::Side& side) const {
    return std::string(is_atomic(side.access) ? " atomically" : "") +
           (writes(side.access) ? " writes " : " reads ");
  }

  std::string space() const {
    constexpr std::array names = {"", "private ", "local ", "global ", "constant ", "image "};
    return names.at(static_cast<unsigned>(variable_.space));
  }

  std::string name() const {
    return variable_.name.empty() ? "a temporary" : in_quotes(variable_.name);
  }

  std::size_t image_dimensions() const {
    return std::count_if(fault_.image_size.begin(), fault_.image_size.end(),
                         [](std::uint64_t size) { return size != 0; });
  }

  std::string subject() const {
    if (variable_.space == Space::image)
      return "pixel (" + tuple(fault_.pixel, image_dimensions()) + ") of image " + name();
    if (variable_.storage == Variable::Storage::registers)
      return !variable_.name.empty() ? name()
             : variable_.is_result   ? "a function's result"
                                     : "a variable whose declaration is never reached";
    if (variable_.name.empty())
      return counted(fault_.size, "byte") + " at offset " + to_string(fault_.offset) + " of a " +
             space() + (variable_.space == Space::constant ? "literal" : "temporary");
    return bytes_of(space(), variable_.name, variable_.elements, fault_.offset, fault_.size);
  }

  std::string content() const {
    return variable_.space == Space::image
               ? tuple(fault_.image_size, image_dimensions(), " x ") + " pixels"
               : amount(variable_.elements, fault_.extent);
  }

  void relate(const Location& location, std::string message) {
    if (location.line != 0)
      finding_.related.push_back({location, std::move(message)});
  }

  void relate_declaration() {
    const bool is_argument = variable_.storage == Variable::Storage::argument;
    std::string text = name() + (is_argument ? " is argument " + to_string(variable_.position)
                                             : " is declared here");
    if (fault_.extent != 0 &&
        (variable_.space == Space::image || fault_.problem != Problem::unset ||
         !variable_.elements.dimensions.empty()))
      text += " and holds " + content();
    relate(variable_.declaration, text);
  }

  // The other side, and the calls that led there.
  void relate_other(const std::string& message) {
    const std::vector<Finding::Frame> frames = map_.stack(fault_.other->place);
    finding_.related.push_back({frames.front().location, message});
    if (fault_.other->place != fault_.side.place)
      for (std::size_t i = 1; i < frames.size(); ++i)
        relate(frames[i].location,
               "where " + in_quotes(frames[i - 1].function) + " is called here");
  }

  // "`items[4]` in global `data`", or for a row, "local `tile[2][8]`".
  std::string in_member(const Member& member) const {
    if (!member.name.empty())
      return bytes_of("", member.name, member.elements, fault_.offset, fault_.size) + " in " +
             space() + name();
    const std::string index = to_string(divide_down(fault_.offset, member.elements.size));
    Elements rows = variable_.elements;
    if (rows.dimensions.size() < 2 || rows.dimensions.back() * rows.size != member.size)
      return "element " + index + " of an array in " + space() + name();
    rows.dimensions.pop_back();
    return space() + in_quotes(variable_.name +
                               subscripts(rows, divide_down(fault_.member_offset, member.size)) +
                               "[" + index + "]");
  }

  void access() {
    const std::string& builtin = map_.site(fault_.side.place).builtin;
    const std::string start = actor(fault_.side) + verb(fault_.side);
    const std::string through = builtin.empty() ? "" : " with " + in_quotes(builtin);
    const auto beyond = [&](const std::string& all) {
      return (fault_.offset < 0 ? ", before the start of " : ", past the end of ") + all;
    };
    switch (fault_.problem) {
    case Problem::null:
      say("out-of-bounds",
          start + (fault_.variable >= first_variable ? name() + ", which is a null pointer"
                                                     : "through a null pointer"));
      break;
    case Problem::stray:
      say("out-of-bounds", start + counted(fault_.size, "byte") + through +
                               " at an address that is in no buffer or variable");
      break;
    case Problem::outside_member: {
      Member member = map_.members[fault_.detail];
      if (member.name.empty() && member.elements.size == variable_.elements.size)
        member.elements.type = variable_.elements.type;
      say("out-of-bounds", start + in_member(member) + through +
                               beyond((member.name.empty() ? "that array's " : "its ") +
                                      amount(member.elements, member.size)));
      break;
    }
    case Problem::outside_vector:
      say("out-of-bounds", actor(fault_.side) + " takes component " + to_string(fault_.offset) +
                               " of a vector that has " + to_string(fault_.detail));
      break;
    case Problem::outside_image:
      say("out-of-bounds", start + subject() + ", outside its " + content(),
          writes(fault_.side.access)
              ? "compare the coordinates with `get_image_dim` first"
              : "read through a sampler with CLK_ADDRESS_CLAMP or CLK_ADDRESS_CLAMP_TO_EDGE");
      break;
    case Problem::misaligned:
      say("misaligned",
          start + subject() + through + ", but byte " + to_string(fault_.offset) +
              " is not on a boundary of " + counted(fault_.detail, "byte"),
          builtin.empty() ? "`vloadn` and `vstoren` need only the alignment of one component" : "");
      break;
    case Problem::forbidden:
      say("invalid-access",
          start + subject() + through + ", which " +
              (variable_.space == Space::constant ? "is constant"
               : writes(fault_.side.access)       ? "has CL_MEM_READ_ONLY"
                                                  : "has CL_MEM_WRITE_ONLY"),
          variable_.space == Space::constant ? "" : "create the buffer with CL_MEM_READ_WRITE");
      break;
    case Problem::mapped:
      say("invalid-access", start + subject() + through + " while the host has it mapped",
          "enqueue clEnqueueUnmapMemObject before the kernel");
      break;
    default:
      say("out-of-bounds", start + subject() + through + beyond("its " + content()));
    }
    relate_declaration();
  }

  std::string race_remedy(const Fault::Side& other, bool is_in_group) const {
    if (fault_.side.item == Fault::Side::no_item || other.item == Fault::Side::no_item)
      if (is_in_group)
        return "an async copy needs a barrier before it, and `wait_group_events` after it";
    if (is_atomic(fault_.side.access) || is_atomic(other.access))
      return is_in_group ? "make both accesses atomic, or separate them with a barrier"
                         : "make both accesses atomic, or move the plain one to another launch";
    if (!is_in_group)
      return "no barrier orders different work-groups: use atomics, memory of their own, or a "
             "second launch";
    const std::string barrier = variable_.space == Space::local ? "`barrier(CLK_LOCAL_MEM_FENCE)`"
                                : variable_.space == Space::image
                                    ? "`barrier(CLK_IMAGE_MEM_FENCE)`"
                                    : "`barrier(CLK_GLOBAL_MEM_FENCE)`";
    const Location& there = map_.site(other.place).location;
    if (there.file != finding_.location.file)
      return "call " + barrier + " between the two";
    if (there.line == finding_.location.line)
      return "give each work-item an element of its own, use an atomic function, or separate the "
             "accesses with " +
             barrier;
    const auto [first, second] = std::minmax(there.line, finding_.location.line);
    return "call " + barrier + " between lines " + to_string(first) + " and " + to_string(second) +
           ", each time that one follows the other";
  }

  void race() {
    const Fault::Side& other = *fault_.other;
    const bool is_in_group = other.group == fault_.side.group;
    // The stamp is then this work-item's own, with a flag that another came between.
    const bool is_named =
        !is_in_group || other.item != fault_.side.item || other.item == Fault::Side::no_item;
    const std::string done = writes(other.access) ? "written" : "read";
    if (fault_.problem == Problem::same_value)
      say("same-value-race",
          actor(fault_.side) + verb(fault_.side) + subject() +
              " while it may be written with the same value",
          "let one work-item write it, or use `atomic_xchg`");
    else
      say("data-race",
          actor(fault_.side) + verb(fault_.side) + subject() + " while it may be " + done,
          race_remedy(other, is_in_group));
    if (fault_.detail != null_variable)
      finding_.cause =
          name() + " shares memory with " + in_quotes(map_.variables[fault_.detail].name);
    std::string by = is_named ? actor(other) : "another work-item";
    if (is_named && other.item != Fault::Side::no_item)
      by += is_in_group ? " of the same work-group" : " of another work-group";
    relate_other((is_atomic(other.access) ? "atomically " : "") + done + " here by " + by);
    relate_declaration();
  }

  void divergence() {
    const std::string& builtin = map_.site(fault_.side.place).builtin;
    const std::string all = contains(builtin, "sub_group") ? "sub-group" : "work-group";
    const std::string call = in_quotes(builtin);
    const std::string hint = "all work-items of a " + all + " must call " + call +
                             " together: move it out of the condition, and return only after it";
    if (fault_.problem == Problem::other_arguments) {
      say("barrier-divergence",
          actor(fault_.side) + " calls " + call + " with other arguments than " +
              actor(*fault_.other),
          "all work-items of a " + all + " must pass the same");
      return;
    }
    const bool has_ended = fault_.problem == Problem::barrier_missed;
    say("barrier-divergence",
        actor(fault_.side) + " reaches " + call + ", but " + actor(*fault_.other) +
            (has_ended ? " of its " + all + " does not" : " is at another call"),
        hint);
    if (fault_.size != 0)
      finding_.cause = to_string(fault_.detail) + " of the " + all + "'s " +
                       counted(fault_.size, "work-item") + " reach it";
    if (!has_ended)
      relate_other(actor(*fault_.other) + " is here");
  }

  void unset() {
    const std::string builtin = in_quotes(map_.site(fault_.side.place).builtin);
    const std::array<std::string, 6> uses = {" branches on an unset value",
                                             " uses an unset value in an address",
                                             " writes an unset value to an output",
                                             " prints an unset value",
                                             " gives " + builtin + " an unset value to work on",
                                             " passes an unset value to " + builtin};
    say("uninitialized", actor(fault_.side) + uses.at(fault_.detail));
    if (!fault_.other)
      return;
    finding_.message += ", from " + subject();
    finding_.hint =
        variable_.storage == Variable::Storage::argument && variable_.space != Space::local
            ? "write or fill " + name() + " before the launch"
        : variable_.name.empty() ? (variable_.is_result ? "return a value on every path" : "")
                                 : "give " + name() + " a value before it is read";
    relate_other("first read here" + (fault_.other->item != fault_.side.item
                                          ? " by " + actor(*fault_.other)
                                          : std::string()));
    relate_declaration();
  }

  const Fault& fault_;
  const Map& map_;
  const Range& range_;
  const Variable& variable_;
  Finding finding_;
};

} // namespace

Finding finding_of(const Fault& fault, const Map& map, const Range& range) {
  return Wording(fault, map, range).finding();
}

} // namespace clforge::device::checks
