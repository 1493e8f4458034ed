#pragma once

#include <string>
#include <string_view>

namespace clforge {

// XXH3-128 of some bytes, as 32 hexadecimal digits. For keys and checksums, not against forgery.
std::string hash_of(std::string_view bytes);

// Makes one key of several fields. Where one field ends and the next begins is part of the key.
class KeyBuilder {
public:
  KeyBuilder& add(std::string_view field) {
    fields_ += hash_of(field);
    return *this;
  }
  std::string key() const { return hash_of(fields_); }

private:
  std::string fields_;
};

} // namespace clforge
