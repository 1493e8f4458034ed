#pragma once

#include "device/jit/ir/uniformity.hpp"
#include "device/jit/object.hpp"

#include <llvm/Analysis/LoopInfo.h>

namespace clforge::device::jit {

// What is known of one loop over work-items before it is put into lanes.
class LanePlan {
public:
  // Empty if the loop cannot be rewritten, or would gain too little.
  static std::optional<LanePlan> make(llvm::Loop& loop, llvm::LoopInfo& loops, const Shape& shape,
                                      bool allow_vectors);

  // A value that takes the low bits of another and extends them, however LLVM spells that.
  struct Extension {
    llvm::Value* source;
    unsigned bits;
    bool is_signed;
  };
  static std::optional<Extension> as_extension(llvm::Instruction& instruction);

  // What a varying value grows by from lane to lane, unless an extension on the way wraps around.
  std::optional<std::int64_t> stride(const llvm::Value* value) const;
  // Whether the lanes of a load or store lie next to each other, on the same condition.
  bool is_consecutive(const llvm::Instruction& access) const;

  llvm::Loop& loop;
  llvm::LoopInfo& loops;
  Uniformity uniformity;
  std::vector<llvm::BasicBlock*> blocks; // Each after those that lead to it, back edges apart.
  std::uint64_t turns = 0;
  unsigned lanes = 0;

private:
  LanePlan(llvm::Loop& loop, llvm::LoopInfo& loops)
      : loop(loop), loops(loops), uniformity(loop, loops) {}

  void find_strides();
  std::optional<std::int64_t> stride_from_operands(llvm::Instruction& instruction) const;
  bool pays() const;

  llvm::DenseMap<const llvm::Value*, std::int64_t> strides_;
};

} // namespace clforge::device::jit
