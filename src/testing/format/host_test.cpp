#include "testing/format/host_test.hpp"

#include "base/text.hpp"

namespace clforge::runner {
namespace {

auto words_into(std::vector<std::string>& list) {
  return [&list](const Entry& entry) {
    for (std::string& word : Words(entry).take_rest())
      list.push_back(std::move(word));
  };
}

void add_run_keys(HostTest& test, KeyTable& table) {
  test.requirements.add_keys(table);
  table["args"] = words_into(test.arguments);
  table["expect_exit_status"] = [&](const Entry& entry) {
    const std::uint64_t status = parse_unsigned(entry.value).value_or(256);
    if (status > 255)
      throw entry.place.error("an exit status is a whole number from 0 to 255");
    test.exit_status = static_cast<int>(status);
  };
}

} // namespace

HostTest parse_host_test(const TestFile& file, std::string_view kind, std::size_t test) {
  HostTest parsed;
  HostSources& sources = parsed.sources;
  sources.files = {fs::absolute(file.path).lexically_normal()};
  sources.folder = sources.files.front().parent_path();

  KeyTable table;
  table["name"] = [](const Entry&) {};
  table["timeout"] = [&](const Entry& entry) { parsed.timeout = as_seconds(entry); };
  table["std"] = [&](const Entry& entry) { sources.standard = lower(entry.value); };
  table["language"] = [&](const Entry& entry) {
    sources.language = Words(entry).take_choice("language", {"c", "c++"}) == 0 ? "c" : "c++";
  };
  table["api"] = [&](const Entry& entry) {
    sources.api = lower(entry.value) == "none" ? 0 : as_version(entry);
  };
  table["build_options"] = words_into(sources.compile_options);
  if (kind != "header") {
    table["link_options"] = words_into(sources.link_options);
    table["sources"] = [&](const Entry& entry) {
      for (const std::string& name : Words(entry).take_rest())
        sources.files.push_back(file_beside(sources.files.front(), name, entry));
    };
  }
  if (kind == "program")
    add_run_keys(parsed, table);
  else
    parsed.expectation.add_keys(table);

  KeyTable config_table = table;
  config_table["kind"] = [](const Entry&) {};
  read_keys(file.config, config_table);
  if (!file.tests.empty())
    read_keys(file.tests.at(test), table);
  return parsed;
}

} // namespace clforge::runner
