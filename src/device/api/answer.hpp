#pragma once

#include "device/api/call.hpp"

#include <cstring>
#include <string>

namespace clforge::device::api {

// Where a clGet...Info call wants its answer.
struct Answer {
  std::size_t capacity;
  void* out;
  std::size_t* size_out;

  void bytes(const void* data, std::size_t size) const {
    reserve(size);
    if (out && size != 0)
      std::memcpy(out, data, size);
  }

  // Gives the size of an answer that the caller writes.
  void reserve(std::size_t size) const {
    require(!out || capacity >= size, CL_INVALID_VALUE,
            "`param_value_size` is {}, and the answer takes {} bytes", capacity, size);
    if (size_out)
      *size_out = size;
  }

  // The type is always spelled out, because its size is part of the API.
  template <class T>
  void value(const std::type_identity_t<T>& item) const {
    bytes(&item, sizeof(T));
  }

  void flag(bool holds) const { value<cl_bool>(holds ? CL_TRUE : CL_FALSE); }
  void text(const std::string& words) const { bytes(words.c_str(), words.size() + 1); }
  void nothing() const { reserve(0); }

  template <class List>
  void list(const List& items) const {
    bytes(items.data(), items.size() * sizeof(typename List::value_type));
  }
};

[[noreturn]] inline void unknown_query(cl_uint query) {
  decline(CL_INVALID_VALUE,
          fmt::format("`param_name` {:#x} is no query that this call answers", query));
}

} // namespace clforge::device::api
