#pragma once

// Names, places and types as the source has them, from a module's debug information.

#include "device/checks/map.hpp"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>

namespace clforge::device::jit {

Location location_of(const llvm::DebugLoc& location);
std::string source_name(const llvm::Function& function);

// Fills in the name, declaration and elements. With `is_pointee`, those that it points to.
void describe(checks::Variable& variable, const llvm::DIVariable* source, bool is_pointee = false);

// LLVM's types have lost the names of members, and do not tell padding from an array of `char`.
class SourceTypes {
public:
  explicit SourceTypes(const llvm::Module& module) : module_(module) {}

  // The array that is a field of `owner`, or if that is null, has no name.
  checks::Member member(llvm::ArrayType* array, llvm::StructType* owner, unsigned field);
  // One for each struct that `size` bytes may be. `type` narrows that down, and may be null.
  std::vector<checks::Layout> layouts(llvm::Type* type, std::uint64_t size);

private:
  struct Struct {
    llvm::StringRef name;
    const llvm::DICompositeType* type;
  };

  std::vector<const llvm::DICompositeType*> candidates(llvm::Type* type, std::uint64_t size);

  const llvm::Module& module_;
  std::optional<std::vector<Struct>> structs_;
};

} // namespace clforge::device::jit
