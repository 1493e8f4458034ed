#include "base/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace clforge {

std::string hash_of(std::string_view bytes) {
  XXH128_canonical_t canonical;
  XXH128_canonicalFromHash(&canonical, XXH3_128bits(bytes.data(), bytes.size()));
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const unsigned char byte : canonical.digest)
    text.append({digits[byte >> 4], digits[byte & 15]});
  return text;
}

} // namespace clforge
