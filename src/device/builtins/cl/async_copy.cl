// The first work-item of a work-group makes each copy at once, and the others wait for it in
// `wait_group_events`. Every copy goes through one of two functions, which a checker can replace.

#include "common.h"

// Strides are in elements of `size` bytes.
#define COPY(To, From)                                                                             \
  event_t __clforge_async_copy_to_##To(To char* to, const From char* from, size_t size,            \
                                       size_t count, size_t to_stride, size_t from_stride,         \
                                       event_t event) {                                            \
    if (get_local_linear_id() != 0)                                                                \
      return event;                                                                                \
    if (to_stride == 1 && from_stride == 1)                                                        \
      __builtin_memcpy(to, from, size * count);                                                    \
    else                                                                                           \
      for (size_t i = 0; i < count; ++i)                                                           \
        __builtin_memcpy(to + i * to_stride * size, from + i * from_stride * size, size);          \
    return event;                                                                                  \
  }
COPY(local, global)
COPY(global, local)

#define COPIES(T, To, From, to_stride, from_stride)                                                \
  BUILTIN event_t async_work_group_copy(To T* to, const From T* from, size_t count,                \
                                        event_t event) {                                           \
    return __clforge_async_copy_to_##To((To char*)to, (const From char*)from, sizeof(T), count, 1, \
                                        1, event);                                                 \
  }                                                                                                \
  BUILTIN event_t async_work_group_strided_copy(To T* to, const From T* from, size_t count,        \
                                                size_t stride, event_t event) {                    \
    return __clforge_async_copy_to_##To((To char*)to, (const From char*)from, sizeof(T), count,    \
                                        to_stride, from_stride, event);                            \
  }
#define BOTH_WAYS(n, T)                                                                            \
  COPIES(T##n, local, global, 1, stride) COPIES(T##n, global, local, stride, 1)
#define IN_EACH_WIDTH(T, _) EACH_WIDTH(BOTH_WAYS, T)
EACH_INTEGER(IN_EACH_WIDTH, )
EACH_REAL(IN_EACH_WIDTH, )

// No fence flags: it orders the copies, and no other access.
BUILTIN void wait_group_events(int count, private event_t* events) {
  __clforge_work_group_barrier(ITEM->scheduler, 0);
}
