#include "compiler/front/embedded_headers.hpp"

// The assembler reads the files: as C++ arrays they would take seconds to compile.
#define EMBED(symbol, file)                                                                        \
  asm(".pushsection .rodata\n" #symbol ": .incbin \"" CLFORGE_CLANG_HEADERS "/" file               \
      "\"\n" #symbol "_end: .byte 0\n"                                                             \
      ".popsection");                                                                              \
  extern "C" __attribute__((visibility("hidden"))) const char symbol[], symbol##_end[] // NOLINT

EMBED(clforge_opencl_c_base, "opencl-c-base.h");
EMBED(clforge_opencl_c, "opencl-c.h");

namespace clforge::compiler {

std::map<std::string, std::string_view> embedded_headers() {
  return {{"opencl-c-base.h", {clforge_opencl_c_base, clforge_opencl_c_base_end}},
          {"opencl-c.h", {clforge_opencl_c, clforge_opencl_c_end}}};
}

} // namespace clforge::compiler
