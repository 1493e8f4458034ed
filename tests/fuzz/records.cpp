// Bundles and cache entries. The input gets its checksum here, since no mutation would find it.

#include "base/hash.hpp"
#include "program/build_flags.hpp"
#include "program/bundle.hpp"
#include "program/cache.hpp"
#include "program/record.hpp"
#include "target.hpp"

namespace clforge::fuzz {
namespace {

std::string unsealed(const std::string& bytes) {
  return bytes.substr(0, bytes.size() - hash_of("").size());
}

bool check_bundle(const std::string& input) {
  const auto bundle = unless_refused([&] { return decode_bundle(input + hash_of(input), ""); });
  if (!bundle)
    return false;
  require(decode_bundle(encode_bundle(*bundle), "") == *bundle, "a bundle can be written again");
  require(!unless_refused([&] { return decode_bundle(input + hash_of(""), ""); }),
          "a wrong checksum is refused");
  BuildFlags::from_words(bundle->options);
  return true;
}

Seeds bundle_seeds() {
  return {
      unsealed(encode_bundle({{"-DA=b c", "-w"}, {{{"p", "d", "1"}, "code"}}, "spirv", "text"})),
      unsealed(encode_bundle({.source = std::string(200, 's')}))};
}

const std::string key = hash_of("program");

bool check_entry(const std::string& input) {
  const ProgramCache cache(scratch_file(key, input + hash_of(input)).parent_path(), 1 << 30);
  scratch_file("seen", input);
  cache.seen_before(std::string(16, '0') + key.substr(16), false);
  require(cache.seen_before(std::string(16, '0') + key.substr(16), false), "a note is kept");
  const auto entry = cache.find(key);
  if (!entry)
    return false;
  cache.store(key, *entry);
  require(unsealed(read_file(scratch_file("seen", "").parent_path() / key)) == input,
          "an entry is stored as it was found");
  return true;
}

Seeds entry_seeds() {
  return {unsealed(encode_record("CLFCACHE", {1, {key, std::string(99, 'b'), "a log"}}))};
}

const bool added = add_target("bundle", {check_bundle, bundle_seeds}) &&
                   add_target("cache-entry", {check_entry, entry_seeds});

} // namespace
} // namespace clforge::fuzz
