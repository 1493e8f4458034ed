#include "device/jit/instrument/source_info.hpp"

#include "device/jit/ir/reach.hpp"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfo.h>

namespace clforge::device::jit {
namespace {

namespace dwarf = llvm::dwarf;

// Of the structs in an array that is part of another, only the first so many are looked at.
constexpr std::size_t max_parts = 4096;

// Without typedefs and qualifiers. The first name on the way goes to `name`.
const llvm::DIType* plain(const llvm::DIType* type, std::string* name = nullptr) {
  for (; type; type = llvm::cast<llvm::DIDerivedType>(type)->getBaseType()) {
    if (name && name->empty())
      *name = type->getName();
    if (!llvm::isa<llvm::DIDerivedType>(type) || type->getTag() == dwarf::DW_TAG_pointer_type ||
        type->getTag() == dwarf::DW_TAG_reference_type)
      break;
  }
  return type;
}

const llvm::DICompositeType* as_array(const llvm::DIType* type) {
  const auto* array = llvm::dyn_cast_or_null<llvm::DICompositeType>(plain(type));
  return array && array->getTag() == dwarf::DW_TAG_array_type ? array : nullptr;
}

std::uint64_t bytes_in(const llvm::DIType* type) {
  return plain(type) ? plain(type)->getSizeInBits() / 8 : 0;
}

std::uint64_t count_of(const llvm::DINode* range) {
  const auto* count = llvm::dyn_cast_if_present<llvm::ConstantInt*>(
      llvm::cast<llvm::DISubrange>(range)->getCount());
  return count && !count->isNegative() ? count->getZExtValue() : 0;
}

// Leaves `type` at the element's.
checks::Elements elements_of(const llvm::DIType*& type) {
  checks::Elements elements;
  for (const auto* array = as_array(type); array && !array->isVector(); array = as_array(type)) {
    for (const llvm::DINode* range : array->getElements())
      elements.dimensions.push_back(count_of(range));
    type = array->getBaseType();
  }
  plain(type, &elements.type);
  elements.size = std::max<std::uint64_t>(bytes_in(type), 1);
  return elements;
}

template <typename Visit>
void for_each_field(const llvm::DICompositeType& owner, Visit visit) {
  for (const llvm::DINode* node : owner.getElements())
    if (const auto* field = llvm::dyn_cast<llvm::DIDerivedType>(node);
        field && !field->isStaticMember() &&
        (field->getTag() == dwarf::DW_TAG_member || field->getTag() == dwarf::DW_TAG_inheritance))
      visit(*field, field->getOffsetInBits() / 8);
}

// A union is like a vector of bytes: it is enough that some are set.
void add_parts(checks::Layout& layout, const llvm::DIType* type, std::uint64_t offset) {
  const std::uint64_t all = bytes_in(type);
  const std::uint64_t size = elements_of(type).size;
  const auto* composite = llvm::dyn_cast_or_null<llvm::DICompositeType>(plain(type));
  if (!composite || composite->getTag() == dwarf::DW_TAG_enumeration_type) {
    layout.push_back({offset, size, 1, all / size});
  } else if (composite->isVector()) {
    const std::uint64_t lane = bytes_in(composite->getBaseType());
    layout.push_back({offset, lane, size / lane, all / size});
  } else if (composite->getTag() == dwarf::DW_TAG_union_type) {
    layout.push_back({offset, 1, size, all / size});
  } else {
    for (std::uint64_t at = 0; at < all && layout.size() < max_parts; at += size)
      for_each_field(*composite, [&](const llvm::DIDerivedType& field, std::uint64_t within) {
        add_parts(layout, field.getBaseType(), offset + at + within);
      });
  }
}

} // namespace

Location location_of(const llvm::DebugLoc& location) {
  if (!location)
    return {};
  return {location->getFilename().str(), location.getLine(), location.getCol()};
}

std::string source_name(const llvm::Function& function) {
  if (const llvm::DISubprogram* source = function.getSubprogram())
    return source->getName().str();
  llvm::StringRef name = function.getName();
  name.consume_front("cl.");
  name.consume_front(body_prefix);
  return llvm::demangle(name);
}

void describe(checks::Variable& variable, const llvm::DIVariable* source, bool is_pointee) {
  if (!source)
    return;
  variable.name = source->getName();
  variable.declaration = {source->getFilename().str(), source->getLine()};
  const llvm::DIType* type = source->getType();
  if (const auto* pointer = llvm::dyn_cast_or_null<llvm::DIDerivedType>(plain(type));
      pointer && is_pointee)
    type = pointer->getBaseType();
  variable.elements = elements_of(type);
  if (is_pointee)
    variable.elements.dimensions.insert(variable.elements.dimensions.begin(), 0);
}

std::vector<const llvm::DICompositeType*> SourceTypes::candidates(llvm::Type* type,
                                                                  std::uint64_t size) {
  if (!structs_) {
    llvm::DebugInfoFinder finder;
    finder.processModule(module_);
    structs_.emplace();
    for (const llvm::DIType* named : finder.types())
      if (const auto* composite = llvm::dyn_cast_or_null<llvm::DICompositeType>(plain(named));
          composite && composite->getTag() != dwarf::DW_TAG_array_type &&
          (named == composite || named->getTag() == dwarf::DW_TAG_typedef))
        structs_->push_back({named->getName(), composite});
  }
  // LLVM's name is like "struct.Particle.3".
  const auto* given = llvm::dyn_cast_or_null<llvm::StructType>(type);
  const llvm::StringRef name =
      given && given->hasName() ? given->getName().split('.').second.split('.').first : "";
  std::vector<const llvm::DICompositeType*> found;
  for (const bool by_name : {true, false})
    if (found.empty())
      for (const Struct& own : *structs_)
        if (bytes_in(own.type) == size && (!by_name || (!name.empty() && own.name == name)) &&
            !llvm::is_contained(found, own.type))
          found.push_back(own.type);
  return found;
}

checks::Member SourceTypes::member(llvm::ArrayType* array, llvm::StructType* owner,
                                   unsigned field) {
  const llvm::DataLayout& data = module_.getDataLayout();
  checks::Member member = {
      .elements = {"", data.getTypeAllocSize(array->getElementType()), {array->getNumElements()}},
      .size = data.getTypeAllocSize(array)};
  if (!owner)
    return member;
  const std::uint64_t offset = data.getStructLayout(owner)->getElementOffset(field);
  for (const llvm::DICompositeType* source : candidates(owner, data.getTypeAllocSize(owner)))
    for_each_field(*source, [&](const llvm::DIDerivedType& own, std::uint64_t at) {
      if (const llvm::DIType* type = own.getBaseType();
          member.name.empty() && at == offset && as_array(type) && bytes_in(type) == member.size) {
        member.name = own.getName();
        member.elements = elements_of(type);
      }
    });
  return member;
}

std::vector<checks::Layout> SourceTypes::layouts(llvm::Type* type, std::uint64_t size) {
  std::vector<checks::Layout> layouts;
  for (const llvm::DICompositeType* source : candidates(type, size))
    add_parts(layouts.emplace_back(), source, 0);
  return layouts;
}

} // namespace clforge::device::jit
