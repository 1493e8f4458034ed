#pragma once

#include "compiler/device_features.hpp"
#include "compiler/request.hpp"

#include <functional>
#include <memory>

namespace clang {
class ASTConsumer;
class CompilerInstance;
class Preprocessor;
} // namespace clang

namespace clforge::compiler {

class Diagnostics;

// What a consumer of the syntax tree may use. All of it outlives the consumer.
struct Session {
  const Request& request;
  const BuildOptions& options;
  const DeviceFeatures& features;
  clang::CompilerInstance& clang;
  clang::Preprocessor& preprocessor;
  Diagnostics& diagnostics;
  Report& report;
};

// Parses a request on a thread with a large stack and hands the tree to the consumer.
// `arguments` are for `clang -cc1`, and must name a target.
Report run_clang(const Request& request, const BuildOptions& options,
                 const std::vector<std::string>& arguments,
                 const std::function<std::unique_ptr<clang::ASTConsumer>(Session)>& make_consumer);

} // namespace clforge::compiler
