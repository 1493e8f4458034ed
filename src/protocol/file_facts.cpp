#include "protocol/file_facts.hpp"

#include "protocol/fields.hpp"

namespace clforge::protocol {

std::string encode_facts(const std::vector<FileFacts>& files) {
  Fields packed;
  for (const FileFacts& file : files)
    packed.push_back(
        pack({file.path, file.real, file.is_folder ? "folder" : "",
              file.is_writable ? "writable" : "", file.group, file.refusal, file.start}));
  return pack(packed);
}

std::vector<FileFacts> decode_facts(std::string_view bytes) {
  std::vector<FileFacts> files;
  for (const std::string& packed : unpack(bytes, 0)) {
    const Fields file = unpack(packed, 7);
    files.push_back(
        {file[0], file[1], !file[2].empty(), !file[3].empty(), file[4], file[5], file[6]});
  }
  return files;
}

} // namespace clforge::protocol
