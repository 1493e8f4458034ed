#include "compiler/job.hpp"

#include <nlohmann/json.hpp>

#include <cstring>

namespace clforge::compiler {

using nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Dependency, path, hash)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Symbol, name, signature, defined, location)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Report, findings, dependencies, symbols, plain_bodies)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outcome, report, output)

namespace {

// CBOR, because JSON text cannot hold bytes that are no UTF-8.
std::string cbor(const json& value) {
  std::string bytes;
  json::to_cbor(value, bytes);
  return bytes;
}

} // namespace

std::string encode(const Job& job) {
  const Request& request = job.request;
  return cbor(json::array({job.emit, request.name, request.text ? json(*request.text) : json(),
                           request.options, request.headers, request.profile, job.plain_bodies}));
}

Job decode_job(std::string_view bytes) {
  const json parts = json::from_cbor(bytes);
  Job job;
  parts.at(0).get_to(job.emit);
  parts.at(1).get_to(job.request.name);
  if (!parts.at(2).is_null())
    job.request.text = parts.at(2).get<std::string>();
  parts.at(3).get_to(job.request.options);
  parts.at(4).get_to(job.request.headers);
  parts.at(5).get_to(job.request.profile);
  parts.at(6).get_to(job.plain_bodies);
  return job;
}

std::string encode(const Outcome& outcome) {
  return cbor(outcome);
}

Outcome decode_outcome(std::string_view bytes) {
  return json::from_cbor(bytes).get<Outcome>();
}

void append_field(std::string& stream, std::string_view field) {
  const std::uint64_t size = field.size();
  stream.append(reinterpret_cast<const char*>(&size), sizeof size).append(field);
}

std::vector<std::string_view> fields_of(std::string_view stream) {
  std::vector<std::string_view> fields;
  for (std::uint64_t size = 0; stream.size() >= sizeof size; stream.remove_prefix(size)) {
    std::memcpy(&size, stream.data(), sizeof size);
    stream.remove_prefix(sizeof size);
    if (size > stream.size())
      break;
    fields.push_back(stream.substr(0, size));
  }
  return fields;
}

} // namespace clforge::compiler
