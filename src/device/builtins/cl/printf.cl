// What link.cpp calls in the place of `printf`. print.hpp describes the arguments.

#include "common.h"

int __clforge_print(global void* out, constant char* format, constant void* types, uint count,
                    const private void* values);

int __clforge_printf(constant char* format, constant void* types, uint count,
                     const private void* values) {
  return __clforge_print(ITEM->printed, format, types, count, values);
}
