#include "device/checks/map.hpp"

#include <algorithm>
#include <type_traits>

namespace clforge::device::checks {
namespace {

// Calls `visit` with the members of a map or of any of its parts, for writing and for reading.
template <typename Visit, typename Part>
void members_of(Part& part, Visit& visit) {
  using Type = std::remove_const_t<Part>;
  if constexpr (std::is_same_v<Type, Location>)
    visit(part.file, part.line, part.column);
  else if constexpr (std::is_same_v<Type, Elements>)
    visit(part.type, part.size, part.dimensions);
  else if constexpr (std::is_same_v<Type, Variable>)
    visit(part.name, part.declaration, part.elements, part.space, part.storage, part.position,
          part.size, part.accesses, part.granule_shift, part.is_result, part.escapes);
  else if constexpr (std::is_same_v<Type, Member>)
    visit(part.name, part.elements, part.size);
  else if constexpr (std::is_same_v<Type, Site>)
    visit(part.location, part.builtin, part.offset, part.callee, part.layouts, part.value_size);
  else if constexpr (std::is_same_v<Type, Function>)
    visit(part.name, part.sites, part.places, part.first_place);
  else
    visit(part.functions, part.variables, part.members, part.has_chains, part.place_bits,
          part.private_size, part.row_stride, part.synchronises);
}

// Only the build that wrote a map reads it, from a checksummed entry, so numbers lie as in memory.
struct Writer {
  void operator()(const auto&... parts) { (write(parts), ...); }

  template <typename Part>
  void write(const Part& part) {
    if constexpr (std::is_trivially_copyable_v<Part>) {
      bytes.append(reinterpret_cast<const char*>(&part), sizeof part);
    } else if constexpr (requires { part.begin(); }) {
      write(part.size());
      for (const auto& element : part)
        write(element);
    } else {
      members_of(part, *this);
    }
  }

  std::string bytes;
};

struct Reader {
  void operator()(auto&... parts) { (read(parts), ...); }

  template <typename Part>
  void read(Part& part) {
    if constexpr (std::is_trivially_copyable_v<Part>) {
      bytes.copy(reinterpret_cast<char*>(&part), sizeof part);
      bytes.remove_prefix(sizeof part);
    } else if constexpr (requires { part.begin(); }) {
      std::size_t size = 0;
      read(size);
      part.resize(size);
      for (auto& element : part)
        read(element);
    } else {
      members_of(part, *this);
    }
  }

  std::string_view bytes;
};

// Calls `visit(function, site)` for each call on the way to a place, and then for its own site.
template <typename Visit>
void walk(const Map& map, std::uint64_t place, Visit visit) {
  const Function* function = &map.functions.back();
  if (!map.has_chains) {
    function = &*std::find_if(map.functions.begin(), map.functions.end(), [&](const Function& own) {
      return place - own.first_place < own.places;
    });
    place -= function->first_place;
  }
  for (;;) {
    const Site& site = *std::prev(
        std::upper_bound(function->sites.begin(), function->sites.end(), place,
                         [](std::uint64_t wanted, const Site& at) { return wanted < at.offset; }));
    visit(*function, site);
    if (place == site.offset)
      return;
    place -= site.offset + 1;
    function = &map.functions[*site.callee];
  }
}

} // namespace

Map Map::decode(std::string_view bytes) {
  Map map;
  Reader{bytes}.read(map);
  return map;
}

std::string Map::encode() const {
  Writer writer;
  writer.write(*this);
  return std::move(writer.bytes);
}

const Site& Map::site(std::uint64_t place) const {
  const Site* last = nullptr;
  walk(*this, place, [&](const Function&, const Site& site) { last = &site; });
  return *last;
}

std::vector<Finding::Frame> Map::stack(std::uint64_t place) const {
  std::vector<Finding::Frame> frames;
  walk(*this, place, [&](const Function& function, const Site& site) {
    frames.push_back({function.name, site.location});
  });
  // Clang makes a kernel a call of its own body.
  if (frames.size() > 1 && frames[0].function == frames[1].function)
    frames.erase(frames.begin());
  std::reverse(frames.begin(), frames.end());
  return frames;
}

} // namespace clforge::device::checks
