#include "suites/project.hpp"

#include "base/text.hpp"

#include <nlohmann/json.hpp>

namespace clforge::test {

std::string Report::files_used(std::string_view environment) const {
  const auto report = nlohmann::json::parse(output);
  std::string files;
  for (const auto& use : report.at("environments"))
    if (use.at("name") == std::string(environment))
      for (const char* kind : {"headers", "libraries"})
        files += join(use.at(kind).get<std::vector<std::string>>(), "\n") + "\n";
  return files;
}

std::vector<std::string> Report::with(std::string_view status) const {
  std::vector<std::string> names;
  for (const Entry& entry : results)
    if (entry.status == status)
      names.push_back(entry.name);
  return names;
}

std::string Report::of(std::string_view name, std::string_view environment) const {
  for (const Entry& entry : results)
    if (entry.name == name && (environment.empty() || entry.environment == environment))
      return entry.status + ": " + entry.message;
  return "absent";
}

void Project::add_environment(const std::string& name, const std::string& keys) {
  manifest_ += "[env." + name + "]\n" + keys + "\n";
  write("clforge.toml", manifest_);
}

void Project::copy_headers(const std::string& folder) const {
  fs::create_directories(this->folder() / folder);
  fs::copy(package_files("opencl-c-headers", "/CL").front(), this->folder() / folder / "CL");
}

void Project::edit(const std::string& file, std::string_view from, std::string_view to) const {
  const std::string text = read_file(folder() / file);
  if (!contains(text, from))
    throw Error(file + " does not hold " + in_quotes(from));
  write(file, replace_all(text, from, to));
}

void Project::build_library(const std::string& name, const fs::path& source) const {
  const RunResult built =
      run({"cc", "-shared", "-fPIC", source, "-Wl,-soname," + name, "-o", name});
  if (!built.ok())
    throw Error(built.errors);
}

Report Project::test(std::vector<std::string> arguments) const {
  return {run_tests(*this, std::move(arguments))};
}

} // namespace clforge::test
