// Clang reads a whole vector for `v.x`, and reads and writes it for `v.x = 1`.

#include "device/jit/instrument/subject.hpp"

#include <llvm/IR/InstIterator.h>

namespace clforge::device::jit {
namespace {

// Clang moves a `float3` as a `float4`.
void access_as_three(llvm::AllocaInst& variable) {
  for (llvm::User* user : llvm::make_early_inc_range(variable.users())) {
    Builder builder(llvm::cast<llvm::Instruction>(user));
    if (auto* load = llvm::dyn_cast<llvm::LoadInst>(user); load && load->hasOneUse()) {
      auto* three = llvm::dyn_cast<llvm::ShuffleVectorInst>(load->user_back());
      if (lanes_of(load->getType()) != 4 || !three || !three->isIdentityWithExtract() ||
          three->getType() != variable.getAllocatedType())
        continue;
      three->replaceAllUsesWith(
          builder.CreateLoad(three->getType(), &variable, load->isVolatile()));
      three->eraseFromParent();
      load->eraseFromParent();
    } else if (auto* store = llvm::dyn_cast<llvm::StoreInst>(user)) {
      llvm::Value* four = store->getValueOperand();
      if (lanes_of(four->getType()) == 4 &&
          four->getType()->getScalarType() == variable.getAllocatedType()->getScalarType())
        store->setOperand(0, builder.CreateShuffleVector(four, {0, 1, 2}));
    }
  }
}

class Components {
public:
  Components(Subject& subject, llvm::LoadInst& whole)
      : subject_(subject), whole_(whole), builder_(&whole), type_(whole.getType()->getScalarType()),
        count_(lanes_of(whole.getType())) {}

  // Returns whether it left the load without a use.
  bool narrow() {
    // `v.wzyx = u` has a read that nothing uses.
    if (whole_.use_empty())
      return llvm::any_of(whole_.getPointerOperand()->users(), [&](const llvm::User* other) {
        const auto* store = llvm::dyn_cast<llvm::StoreInst>(other);
        return store && store->getDebugLoc() == whole_.getDebugLoc();
      });
    auto* user = llvm::cast<llvm::Instruction>(whole_.user_back());
    if (user->getOperand(0) != &whole_)
      return false;
    auto* shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(user);
    auto* store = user->hasOneUse() ? llvm::dyn_cast<llvm::StoreInst>(user->user_back()) : nullptr;
    if (llvm::isa<llvm::ExtractElementInst>(user)) {
      builder_.SetInsertPoint(user);
      builder_.SetCurrentDebugLocation(whole_.getDebugLoc());
      user->replaceAllUsesWith(load(user->getOperand(1)));
    } else if (shuffle && llvm::isa<llvm::UndefValue>(shuffle->getOperand(1))) {
      if (!read_some(*shuffle))
        return false;
    } else if (store && store->getPointerOperand() == whole_.getPointerOperand() &&
               (shuffle || llvm::isa<llvm::InsertElementInst>(user))) {
      builder_.SetInsertPoint(store);
      if (!shuffle)
        put(user->getOperand(1), user->getOperand(2));
      for (unsigned lane = 0; shuffle && lane < count_; ++lane)
        if (const int from = shuffle->getMaskValue(lane); from >= static_cast<int>(count_))
          put(builder_.CreateExtractElement(shuffle->getOperand(1), from - count_),
              builder_.getInt32(lane));
      store->eraseFromParent();
    } else {
      return false;
    }
    user->eraseFromParent();
    return true;
  }

private:
  bool read_some(llvm::ShuffleVectorInst& shuffle) {
    const llvm::ArrayRef<int> mask = shuffle.getShuffleMask();
    // A whole `float3` looks like `.xyz`. It takes 16 bytes, whose last 4 are never used.
    if (mask.size() >= count_ ||
        (count_ == 4 && mask.size() == 3 && shuffle.isIdentityWithExtract()))
      return false;
    llvm::Value* result = llvm::Constant::getNullValue(shuffle.getType());
    for (unsigned lane = 0; lane < mask.size(); ++lane)
      if (mask[lane] >= 0 && mask[lane] < static_cast<int>(count_))
        result = builder_.CreateInsertElement(result, load(builder_.getInt32(mask[lane])), lane);
    shuffle.replaceAllUsesWith(result);
    return true;
  }

  llvm::Value* address(llvm::Value* lane) {
    llvm::Value* address = builder_.Insert(
        llvm::GetElementPtrInst::Create(llvm::ArrayType::get(type_, count_),
                                        whole_.getPointerOperand(), {builder_.getInt32(0), lane}));
    subject_.components[address] = whole_.getAlign();
    return address;
  }

  llvm::Align alignment() const {
    return llvm::commonAlignment(whole_.getAlign(), type_->getScalarSizeInBits() / 8);
  }

  llvm::Value* load(llvm::Value* lane) {
    return builder_.CreateAlignedLoad(type_, address(lane), alignment(), whole_.isVolatile());
  }

  void put(llvm::Value* value, llvm::Value* lane) {
    builder_.CreateAlignedStore(value, address(lane), alignment(), whole_.isVolatile());
  }

  Subject& subject_;
  llvm::LoadInst& whole_;
  Builder builder_;
  llvm::Type* type_;
  unsigned count_;
};

} // namespace

void narrow_vector_accesses(Subject& subject, llvm::Function& function) {
  for (llvm::Instruction& instruction : function.getEntryBlock())
    if (auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
        variable && lanes_of(variable->getAllocatedType()) == 3)
      access_as_three(*variable);
  std::vector<llvm::LoadInst*> loads;
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
        load && lanes_of(load->getType()) != 0 && !load->hasNUsesOrMore(2) &&
        !llvm::isa<llvm::AllocaInst>(load->getPointerOperand()) && builtin_behind(*load).empty())
      loads.push_back(load);
  for (llvm::LoadInst* load : loads)
    if (Components(subject, *load).narrow())
      load->eraseFromParent();
}

} // namespace clforge::device::jit
