// What toml++'s shared library holds, compiled from its headers. Debian has no static one.

#define TOML_IMPLEMENTATION
#include <toml++/toml.h>
