#include "project/ide/ide.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "project/ide/xml.hpp"
#include "project/kernels.hpp"

// A CDT "makefile project": Eclipse runs `clforge build`, and knows the compilers' settings only to
// index the code.

namespace clforge::ide {
namespace {

using pugi::xml_node;
using Attributes = std::vector<std::pair<std::string, std::string>>;

xml_node add(xml_node parent, const char* tag, const Attributes& attributes = {}) {
  xml_node element = parent.append_child(tag);
  for (const auto& [name, value] : attributes)
    element.append_attribute(name.c_str()) = value.c_str();
  return element;
}

pugi::xml_document new_document() {
  pugi::xml_document document;
  xml_node declaration = document.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  return document;
}

// Launches must go by the name that the project has in Eclipse, which cannot hold a slash.
std::string name_of(const Project& project) {
  pugi::xml_document present;
  present.load_file((project.manifest.folder() / ".project").c_str());
  if (const pugi::xml_text name = present.document_element().child("name").text())
    return name.get();
  return replace_all(project.manifest.name, "/", "-");
}

std::string configuration_id(bool release) {
  return release ? "clforge.release" : "clforge.debug";
}

std::string description(const Project& project) {
  pugi::xml_document document = new_document();
  const xml_node root = add(document, "projectDescription");
  add(root, "name").text() = name_of(project).c_str();
  add(root, "comment");
  add(root, "projects");
  const xml_node builder = add(add(root, "buildSpec"), "buildCommand");
  add(builder, "name").text() = "org.eclipse.cdt.managedbuilder.core.genmakebuilder";
  add(builder, "triggers").text() = "clean,full,incremental,";
  add(builder, "arguments");
  const xml_node natures = add(root, "natures");
  for (const std::string nature :
       {"core.cnature", "core.ccnature", "managedbuilder.core.managedBuildNature"})
    add(natures, "nature").text() = ("org.eclipse.cdt." + nature).c_str();
  return xml_text(document);
}

// What the indexer is told about some of the project's files.
struct IndexSettings {
  std::vector<fs::path> includes;
  std::vector<std::string> defines;
};

// CDT has no parser for OpenCL C. With these it reads most kernels as C.
IndexSettings kernel_settings(const Manifest& manifest) {
  IndexSettings settings = {manifest.kernels.includes, manifest.kernels.defines};
  for (const std::string word : {"kernel", "global", "local", "constant", "private", "read_only",
                                 "write_only", "read_write"})
    settings.defines.insert(settings.defines.end(), {word + "=", "__" + word + "="});
  return settings;
}

class Configuration {
public:
  Configuration(const Project& project, bool release)
      : project_(project), model_(release ? project.release : project.debug),
        id_(configuration_id(release)), name_(release ? "Release" : "Debug") {}

  void add_to(const xml_node& settings) const {
    const xml_node root = add(settings, "cconfiguration", {{"id", id_}});
    const xml_node module =
        add(root, "storageModule",
            {{"buildSystemId", "org.eclipse.cdt.managedbuilder.core.configurationDataProvider"},
             {"id", id_},
             {"moduleId", "org.eclipse.cdt.core.settings"},
             {"name", name_}});
    add(module, "externalSettings");
    const xml_node extensions = add(module, "extensions");
    for (const std::string parser : {"GNU_ELF", "GCCErrorParser", "GLDErrorParser"})
      add(extensions, "extension",
          {{"id", "org.eclipse.cdt.core." + parser},
           {"point", parser == "GNU_ELF" ? "org.eclipse.cdt.core.BinaryParser"
                                         : "org.eclipse.cdt.core.ErrorParser"}});
    add_build_system(
        add(root, "storageModule", {{"moduleId", "cdtBuildSystem"}, {"version", "4.0.0"}}));
    add(root, "storageModule", {{"moduleId", "org.eclipse.cdt.core.externalSettings"}});
  }

private:
  std::string derived_id(const std::string& base, const std::string& suffix) const {
    return base + "." + id_ + suffix;
  }

  xml_node add_derived(const xml_node& parent, const char* tag, const std::string& base,
                       Attributes attributes = {}, const std::string& suffix = "") const {
    attributes.insert(attributes.end(), {{"id", derived_id(base, suffix)}, {"superClass", base}});
    return add(parent, tag, attributes);
  }

  void add_build_system(const xml_node& module) const {
    const xml_node configuration = add(module, "configuration",
                                       {{"artifactName", "${ProjName}"},
                                        {"buildProperties", ""},
                                        {"id", id_},
                                        {"name", name_},
                                        {"parent", "org.eclipse.cdt.build.core.emptycfg"}});
    const xml_node toolchain = add_derived(
        add(configuration, "folderInfo", {{"id", id_ + "."}, {"name", "/"}, {"resourcePath", ""}}),
        "toolChain", "cdt.managedbuild.toolchain.gnu.base", {{"name", "Linux GCC"}});
    add_derived(toolchain, "targetPlatform", "cdt.managedbuild.target.gnu.platform.base",
                {{"binaryParser", "org.eclipse.cdt.core.GNU_ELF"}});
    add_derived(toolchain, "builder", "cdt.managedbuild.target.gnu.builder.base",
                {{"name", "clforge"},
                 {"command", executable_path()},
                 {"arguments", join(project_.arguments("build"), " ")},
                 {"buildPath", "${ProjDirPath}"},
                 {"autoBuildTarget", "--" + lower(name_)},
                 {"incrementalBuildTarget", "--" + lower(name_)},
                 {"cleanBuildTarget", "--" + lower(name_) + " --clean"},
                 {"managedBuildOn", "false"},
                 {"parallelBuildOn", "false"}});

    IndexSettings host = {model_.includes, model_.defines};
    for (const fs::path& folder : model_.compiler_includes())
      host.includes.push_back(folder);
    for (const std::string language : {"c", "cpp"})
      add_compiler(toolchain, language, "cdt.managedbuild.tool.gnu." + language + ".compiler.base",
                   host);

    for (const compiler::Input& kernel : project_kernels(project_.manifest)) {
      const fs::path path = project_.relative(kernel.name);
      if (path.is_absolute())
        continue;
      const std::string language = kernel.is_cxx ? "cpp" : "c";
      const std::string tool = "cdt.managedbuild.tool.gnu." + language + ".compiler.base." + id_;
      const std::string suffix = "." + hash_of(path.native()).substr(0, 8);
      add_compiler(add(configuration, "fileInfo",
                       {{"id", id_ + suffix},
                        {"name", path.filename()},
                        {"rcbsApplicability", "disable"},
                        {"resourcePath", path},
                        {"toolsToInvoke", derived_id(tool, suffix)}}),
                   language, tool, kernel_settings(project_.manifest), suffix);
    }
    add(add(configuration, "sourceEntries"), "entry",
        {{"excluding", "build"},
         {"flags", "VALUE_WORKSPACE_PATH|RESOLVED"},
         {"kind", "sourcePath"},
         {"name", ""}});
  }

  void add_compiler(const xml_node& parent, const std::string& language, const std::string& base,
                    const IndexSettings& settings, const std::string& suffix = "") const {
    const xml_node tool = add_derived(parent, "tool", base, {}, suffix);
    const auto add_option = [&](const std::string& name, const char* type,
                                const std::vector<std::string>& values) {
      const xml_node option =
          add_derived(tool, "option", "gnu." + language + ".compiler.option." + name,
                      {{"valueType", type}}, suffix);
      for (const std::string& value : values)
        add(option, "listOptionValue", {{"builtIn", "false"}, {"value", value}});
    };
    std::vector<std::string> includes;
    for (const fs::path& folder : settings.includes) {
      const fs::path path = project_.relative(folder);
      includes.push_back('"' + (path.is_absolute() ? path : "${ProjDirPath}" / path).string() +
                         '"');
    }
    add_option("include.paths", "includePath", includes);
    add_option(language == "c" ? "preprocessor.def.symbols" : "preprocessor.def", "definedSymbols",
               settings.defines);
    add_derived(tool, "inputType", "cdt.managedbuild.tool.gnu." + language + ".compiler.input", {},
                suffix);
  }

  const Project& project_;
  const CMakeModel& model_;
  std::string id_;
  std::string name_;
};

std::string cdt_description(const Project& project) {
  pugi::xml_document document = new_document();
  xml_node version = document.append_child(pugi::node_pi);
  version.set_name("fileVersion");
  version.set_value("4.0.0");
  const xml_node root =
      add(document, "cproject",
          {{"storage_type_id", "org.eclipse.cdt.core.XmlProjectDescriptionStorage"}});
  const xml_node settings =
      add(root, "storageModule", {{"moduleId", "org.eclipse.cdt.core.settings"}});
  for (const bool release : {false, true})
    Configuration(project, release).add_to(settings);
  add(add(root, "storageModule", {{"moduleId", "cdtBuildSystem"}, {"version", "4.0.0"}}), "project",
      {{"id", "clforge.project"}, {"name", name_of(project)}});
  return xml_text(document);
}

// Where the indexer's settings come from. Without the compiler's own macros, which the last one
// asks for, it would misread the system's headers.
std::string language_settings() {
  pugi::xml_document document = new_document();
  const xml_node root = add(document, "project");
  for (const bool release : {false, true}) {
    const xml_node providers =
        add(add(root, "configuration", {{"id", configuration_id(release)}}), "extension",
            {{"point", "org.eclipse.cdt.core.LanguageSettingsProvider"}});
    add(providers, "provider",
        {{"copy-of", "extension"}, {"id", "org.eclipse.cdt.ui.UserLanguageSettingsProvider"}});
    for (const std::string name : {"MBSLanguageSettingsProvider", "GCCBuiltinSpecsDetector"})
      add(providers, "provider-reference",
          {{"id", "org.eclipse.cdt.managedbuilder.core." + name}, {"ref", "shared-provider"}});
  }
  return xml_text(document);
}

std::string launch_text(const Project& project, const Launch& launch) {
  pugi::xml_document document = new_document();
  const xml_node root = add(document, "launchConfiguration",
                            {{"type", "org.eclipse.cdt.launch.applicationLaunchType"}});
  const auto set = [&](const char* tag, const std::string& key, const std::string& value) {
    add(root, tag, {{"key", "org.eclipse.cdt." + key}, {"value", value}});
  };
  set("stringAttribute", "launch.PROJECT_ATTR", name_of(project));
  set("stringAttribute", "launch.PROGRAM_NAME", launch.program);
  set("stringAttribute", "launch.PROJECT_BUILD_CONFIG_ID_ATTR", configuration_id(launch.release));
  set("booleanAttribute", "launch.PROJECT_BUILD_CONFIG_AUTO_ATTR", "false");
  set("stringAttribute", "launch.DEBUGGER_ID", "gdb");
  set("stringAttribute", "launch.DEBUGGER_START_MODE", "run");
  set("booleanAttribute", "launch.DEBUGGER_STOP_AT_MAIN", launch.stops_in_main ? "true" : "false");
  set("stringAttribute", "launch.DEBUGGER_STOP_AT_MAIN_SYMBOL", "main");
  set("stringAttribute", "dsf.gdb.DEBUG_NAME", "gdb");
  if (!launch.gdb_commands.empty())
    set("stringAttribute", "dsf.gdb.GDB_INIT", launch.gdb_commands);

  const xml_node variables =
      add(root, "mapAttribute", {{"key", "org.eclipse.debug.core.environmentVariables"}});
  for (const auto& [name, value] : launch.variables)
    add(variables, "mapEntry", {{"key", name}, {"value", value}});
  const auto set_list = [&](const std::string& key, const std::string& value) {
    add(add(root, "listAttribute", {{"key", "org.eclipse.debug." + key}}), "listEntry",
        {{"value", value}});
  };
  set_list("core.MAPPED_RESOURCE_PATHS", "/" + name_of(project));
  set_list("core.MAPPED_RESOURCE_TYPES", "4"); // A project.
  set_list("ui.favoriteGroups", launch.release ? "org.eclipse.debug.ui.launchGroup.run"
                                               : "org.eclipse.debug.ui.launchGroup.debug");
  return xml_text(document);
}

} // namespace

ProjectFiles eclipse_files(const Project& project) {
  ProjectFiles files = {{".project", description(project)},
                        {".cproject", cdt_description(project)},
                        {".settings/language.settings.xml", language_settings()},
                        {".settings/org.eclipse.core.resources.prefs",
                         "eclipse.preferences.version=1\nencoding/<project>=UTF-8\n"},
                        {".settings/org.eclipse.core.runtime.prefs",
                         "content-types/enabled=true\n"
                         "content-types/org.eclipse.cdt.core.cSource/file-extensions=cl\n"
                         "content-types/org.eclipse.cdt.core.cxxSource/file-extensions=clcpp\n"
                         "eclipse.preferences.version=1\n"}};
  for (const Launch& launch : launches(project))
    files[".settings/" + launch.name + ".launch"] = launch_text(project, launch);
  return files;
}

} // namespace clforge::ide
