#pragma once

#include "program/build_flags.hpp"
#include "program/bundle.hpp"
#include "program/driver_build.hpp"
#include "program/store_budget.hpp"

#include <functional>

namespace clforge {

// Makes a program from any of its forms, through the cache where that is safe. Each function
// returns a program that was built, or throws `BuildError` or `Error`.
class Loader {
public:
  Loader(const Api& api, cl_context context, const BuildOptions& options,
         StoreBudget* budget = nullptr);

  // Source, SPIR-V or a bundle, by its first bytes. For source, `folder` is where includes start.
  BuiltProgram load(std::string bytes, const std::string& name, const fs::path& folder) const;
  BuiltProgram load_sources(std::vector<Source> sources) const;
  BuiltProgram load_binary(std::string_view bytes, const std::string& name) const;

private:
  BuiltProgram load_spirv(std::string_view module, const std::string& name) const;
  BuiltProgram load_bundle(const Bundle& bundle, const std::string& name) const;

  BuiltProgram try_sources(const std::vector<Source>& sources, const BuildFlags& flags) const;
  BuiltProgram try_spirv(std::string_view module, const std::string& options) const;
  // The cached result for `content`, or else that of `build`.
  BuiltProgram through_cache(std::string_view content, const std::string& options,
                             const std::function<BuiltProgram()>& build) const;
  std::string name_of(cl_device_id device) const;

  DriverBuild driver_;
  BuildFlags flags_;
  bool use_cache_;
  StoreBudget* budget_;
};

} // namespace clforge
