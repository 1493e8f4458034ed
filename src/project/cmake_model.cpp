#include "project/cmake_model.hpp"

#include "base/text.hpp"
#include "support/json.hpp"

#include <clforge/error.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace clforge {
namespace {

using nlohmann::json;

constexpr const char* query_folder = ".cmake/api/v1/query/client-clforge";
constexpr const char* reply_folder = ".cmake/api/v1/reply";

// Of several, the last by name is the current one.
fs::path index_file(const fs::path& folder) {
  fs::path last;
  std::error_code absent;
  for (fs::directory_iterator at(folder / reply_folder, absent), end; at != end; ++at)
    if (at->path().filename().native().starts_with("index-"))
      last = std::max(last, at->path());
  return last;
}

json follow(const fs::path& folder, const json& reference) {
  return read_json_file(folder / reply_folder / reference.at("jsonFile").get<std::string>());
}

json reply(const fs::path& folder, const char* kind) {
  return follow(folder,
                read_json_file(index_file(folder)).at("reply").at("client-clforge").at(kind));
}

template <class T>
void add_once(std::vector<T>& list, const json& text) {
  if (T value = text.get<std::string>(); std::find(list.begin(), list.end(), value) == list.end())
    list.push_back(std::move(value));
}

void add_target(CMakeModel& model, const json& target) {
  const std::string name = target.at("name");
  const std::string type = target.at("type");
  model.checks_kernels |= name.ends_with("-kernels-manifest");
  if (type == "EXECUTABLE" || type == "SHARED_LIBRARY" || type == "MODULE_LIBRARY")
    (type == "EXECUTABLE" ? model.programs : model.libraries)
        .push_back({name, model.folder / target.at("artifacts").at(0).at("path").get<std::string>(),
                    model.folder / target.at("paths").at("build").get<std::string>()});
  for (const json& group : target.value("compileGroups", json::array())) {
    for (const json& include : group.value("includes", json::array()))
      add_once(model.includes, include.at("path"));
    for (const json& define : group.value("defines", json::array()))
      add_once(model.defines, define.at("define"));
  }
}

} // namespace

// The step that copies them leaves a CMake list of the copies.
std::vector<fs::path> Artifact::kernels() const {
  std::vector<fs::path> copies;
  std::error_code absent;
  for (const fs::path& stamp : fs::directory_iterator(work_folder / (name + "-kernels"), absent)) {
    const std::string list = stamp.extension() == ".copied" ? read_file(stamp) : "";
    for (const std::string_view copy : split(list, ';'))
      if (is_file(copy))
        copies.emplace_back(copy);
  }
  return copies;
}

void CMakeModel::request_in(const fs::path& folder) {
  fs::create_directories(folder / query_folder);
  for (const char* kind : {"codemodel-v2", "toolchains-v1"})
    write_file(folder / query_folder / kind, "");
}

bool CMakeModel::is_in(const fs::path& folder) {
  return is_folder(folder / query_folder) && !index_file(folder).empty();
}

CMakeModel CMakeModel::read(const fs::path& folder) {
  CMakeModel model = {folder};
  try {
    const json code = reply(folder, "codemodel-v2");
    for (const json& target : code.at("configurations").at(0).at("targets"))
      add_target(model, follow(folder, target));
  } catch (const json::exception& error) {
    throw Error("cannot learn from CMake what the project builds")
        .because(error.what())
        .hint("use CMake 3.22 or later, or delete " + in_quotes(folder.native()));
  }
  return model;
}

std::vector<fs::path> CMakeModel::compiler_includes() const {
  std::vector<fs::path> folders;
  const json::json_pointer implicit("/compiler/implicit/includeDirectories");
  for (const json& toolchain : reply(folder, "toolchains-v1").value("toolchains", json::array()))
    for (const json& path : toolchain.value(implicit, json::array()))
      add_once(folders, path);
  return folders;
}

} // namespace clforge
