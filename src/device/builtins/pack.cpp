// Runs at build time: cuts bitcode libraries into the shards of archive.hpp. Even a lazy load of a
// whole library takes 14 ms or more, because every function is declared before any can be read.
//
// usage: pack OUTPUT FAMILY=BITCODE...      where two inputs define a symbol, the first is taken

#include "device/builtins/archive.hpp"
#include "device/builtins/library.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

#include <map>

namespace clforge::device::builtins {
namespace {

const llvm::ExitOnError check("pack: ");

// Drops what ties a function to NVPTX, to a level of optimisation, or to its library's types.
void make_portable(llvm::Function& function) {
  function.setCallingConv(llvm::CallingConv::C);
  function.removeFnAttr(llvm::Attribute::NoInline);
  for (const llvm::Attribute attribute : function.getAttributes().getFnAttrs())
    if (attribute.isStringAttribute())
      function.removeFnAttr(attribute.getKindAsString());
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    instruction.dropUnknownNonDebugMetadata();
    if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction))
      call->setCallingConv(llvm::CallingConv::C);
  }
}

// libclc takes it that nothing overflows, but `mad24` and `vload4(-1, p)` must wrap.
void allow_wrapping(llvm::Function& function) {
  function.removeRetAttr(llvm::Attribute::Range);
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction))
      address->setNoWrapFlags(address->getNoWrapFlags().withoutNoUnsignedWrap());
    else
      instruction.dropPoisonGeneratingFlags();
}

// Declares in a shard what its functions use of other modules.
class Importer final : public llvm::ValueMaterializer {
public:
  explicit Importer(llvm::Module& shard) : shard_(shard) {}

  llvm::Value* materialize(llvm::Value* value) override {
    auto* used = llvm::dyn_cast<llvm::GlobalValue>(value);
    if (!used)
      return nullptr;
    if (llvm::GlobalValue* known = shard_.getNamedValue(used->getName()))
      return known;
    if (auto* function = llvm::dyn_cast<llvm::Function>(used))
      return shard_
          .getOrInsertFunction(function->getName(), function->getFunctionType(),
                               function->getAttributes())
          .getCallee();
    return new llvm::GlobalVariable(
        shard_, used->getValueType(), true, llvm::GlobalValue::ExternalLinkage, nullptr,
        used->getName(), nullptr, llvm::GlobalValue::NotThreadLocal, used->getAddressSpace());
  }

private:
  llvm::Module& shard_;
};

class Packer {
public:
  void add(const std::string& family, const std::string& path) {
    const auto file = check(llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(path)));
    // Never freed: shards and libraries refer to each other until all are written.
    llvm::Module* library = check(llvm::parseBitcodeFile(*file, context_)).release();
    ++library_count_;
    for (llvm::Function& function : *library) {
      make_portable(function);
      allow_wrapping(function);
      if (!function.isDeclaration())
        function.addFnAttr(family_attribute, family);
    }
    for (llvm::GlobalObject& object : library->global_objects()) {
      if (object.isDeclaration())
        continue;
      if (object.hasLocalLinkage())
        object.setName("__clforge." + llvm::Twine(library_count_) + "." + object.getName());
      object.setLinkage(llvm::GlobalValue::ExternalLinkage);
      object.setComdat(nullptr);
      // The overloads of one name share a shard, since a kernel that calls one often calls another.
      if (index_.try_emplace(object.getName().str()).second)
        shards_[std::string(plain_name(object.getName()))].push_back(&object);
    }
  }

  void write(llvm::raw_ostream& out) {
    const auto count = static_cast<archive::Count>(index_.size());
    for (auto& [symbol, entry] : index_)
      entry.symbol = append(symbol);
    for (const auto& [name, objects] : shards_) {
      const archive::Extent shard = append(bitcode_of(objects));
      for (const llvm::GlobalObject* object : objects)
        index_[object->getName().str()].shard = shard;
    }
    out.write(reinterpret_cast<const char*>(&count), sizeof count);
    for (const auto& [symbol, entry] : index_)
      out.write(reinterpret_cast<const char*>(&entry), sizeof entry);
    out << contents_;
  }

private:
  archive::Extent append(const std::string& bytes) {
    contents_.resize(llvm::alignTo(contents_.size(), 4)); // The bitcode reader takes whole words.
    const std::size_t offset =
        sizeof(archive::Count) + index_.size() * sizeof(archive::Entry) + contents_.size();
    contents_ += bytes;
    return {static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(bytes.size())};
  }

  // Moves the objects, where cloning a module for each shard would take quadratic time.
  std::string bitcode_of(const std::vector<llvm::GlobalObject*>& objects) {
    auto* shard = new llvm::Module("builtins", context_); // The context owns it.
    for (llvm::GlobalObject* object : objects) {
      object->removeFromParent();
      if (auto* function = llvm::dyn_cast<llvm::Function>(object))
        shard->getFunctionList().push_back(function);
      else
        shard->insertGlobalVariable(llvm::cast<llvm::GlobalVariable>(object));
    }
    llvm::ValueToValueMapTy imported;
    Importer importer(*shard);
    for (llvm::GlobalObject* object : objects)
      if (auto* function = llvm::dyn_cast<llvm::Function>(object))
        llvm::RemapFunction(*function, imported, llvm::RF_IgnoreMissingLocals, nullptr, &importer);
    std::string bitcode;
    llvm::raw_string_ostream out(bitcode);
    llvm::WriteBitcodeToFile(*shard, out);
    return bitcode;
  }

  llvm::LLVMContext context_;
  unsigned library_count_ = 0;
  std::map<std::string, archive::Entry> index_;
  std::map<std::string, std::vector<llvm::GlobalObject*>> shards_;
  std::string contents_;
};

} // namespace
} // namespace clforge::device::builtins

int main(int argc, char** argv) {
  using namespace clforge::device::builtins;
  static auto* const packer = new Packer; // Taking its modules apart would only cost time.
  for (int i = 2; i < argc; ++i) {
    const auto [family, path] = llvm::StringRef(argv[i]).split('=');
    packer->add(family.str(), path.str());
  }
  check(llvm::writeToOutput(argv[1], [](llvm::raw_ostream& out) {
    packer->write(out);
    return llvm::Error::success();
  }));
}
