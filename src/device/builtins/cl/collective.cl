// Work-group and sub-group functions. Each work-item leaves its value in its own slot of
// `exchange`; between two barriers, the first member turns the slots into results. So a call takes
// linear time, adds in a fixed order, and needs no third barrier, as the others touch only their
// own slots. The barriers have no fence flags, since these functions order no memory of the
// program's.

#include "common.h"

typedef enum { in_work_group, in_sub_group } Scope;
typedef enum {
  collect_reduce,
  collect_scan_inclusive,
  collect_scan_exclusive,
  collect_broadcast
} Collective;
typedef enum { by_add, by_min, by_max } Operation;

HELPER void wait_for(Scope scope) {
  if (scope == in_sub_group)
    __clforge_sub_group_barrier(ITEM->scheduler, 0);
  else
    __clforge_work_group_barrier(ITEM->scheduler, 0);
}

HELPER size_t member_id(Scope scope) {
  return scope == in_sub_group ? get_sub_group_local_id() : get_local_linear_id();
}

HELPER size_t member_count(Scope scope) {
  return scope == in_sub_group ? get_sub_group_size()
                               : ITEM->local_size[0] * ITEM->local_size[1] * ITEM->local_size[2];
}

// `source` is the member whose value is broadcast. Outside the group, the last is taken.
#define COLLECT(T, least, greatest, minimum, maximum)                                              \
  HELPER void resolve(global T* first, size_t count, Collective collective, Operation operation,   \
                      size_t source) {                                                             \
    const size_t stride = sizeof(ulong) / sizeof(T);                                               \
    T total = operation == by_add ? 0 : operation == by_min ? greatest : least;                    \
    for (size_t i = 0; i < count; ++i) {                                                           \
      const T before = total, x = first[i * stride];                                               \
      if (collective == collect_broadcast)                                                         \
        total = i <= source ? x : total;                                                           \
      else                                                                                         \
        total = i == 0                ? x                                                          \
                : operation == by_add ? add(total, x)                                              \
                : operation == by_min ? minimum(total, x)                                          \
                                      : maximum(total, x);                                         \
      first[i * stride] = collective == collect_scan_exclusive ? before : total;                   \
    }                                                                                              \
    if (collective == collect_reduce || collective == collect_broadcast)                           \
      for (size_t i = 0; i < count; ++i)                                                           \
        first[i * stride] = total;                                                                 \
  }                                                                                                \
  BUILTIN T __clforge_collect(T x, Scope scope, Collective collective, Operation operation,        \
                              size_t source) {                                                     \
    global T* const slot = (global T*)(ITEM->exchange + get_local_linear_id());                    \
    *slot = x;                                                                                     \
    wait_for(scope);                                                                               \
    if (member_id(scope) == 0)                                                                     \
      resolve(slot, member_count(scope), collective, operation, source);                           \
    wait_for(scope);                                                                               \
    return *slot;                                                                                  \
  }

// Sums of integers wrap.
#define ADD_INTEGERS(T, _)                                                                         \
  HELPER T add(T x, T y) {                                                                         \
    return (ulong)x + (ulong)y;                                                                    \
  }
#define ADD_REALS(T, _)                                                                            \
  HELPER T add(T x, T y) {                                                                         \
    return x + y;                                                                                  \
  }
EACH_WIDE_INTEGER(ADD_INTEGERS, )
EACH_REAL(ADD_REALS, )

COLLECT(int, INT_MIN, INT_MAX, min, max)
COLLECT(uint, 0, UINT_MAX, min, max)
COLLECT(long, LONG_MIN, LONG_MAX, min, max)
COLLECT(ulong, 0, ULONG_MAX, min, max)
COLLECT(half, -INFINITY, INFINITY, fmin, fmax)
COLLECT(float, -INFINITY, INFINITY, fmin, fmax)
COLLECT(double, -INFINITY, INFINITY, fmin, fmax)

#define COMBINE(T, scope, collective, operation)                                                   \
  BUILTIN T scope##_##collective##_##operation(T x) {                                              \
    return __clforge_collect(x, in_##scope, collect_##collective, by_##operation, 0);              \
  }
#define EACH_OPERATION(...)                                                                        \
  COMBINE(__VA_ARGS__, add) COMBINE(__VA_ARGS__, min) COMBINE(__VA_ARGS__, max)
#define EACH_COLLECTIVE(T, scope, Id)                                                              \
  EACH_OPERATION(T, scope, reduce)                                                                 \
  EACH_OPERATION(T, scope, scan_inclusive)                                                         \
  EACH_OPERATION(T, scope, scan_exclusive)                                                         \
  BUILTIN T scope##_broadcast(T x, Id source) {                                                    \
    return __clforge_collect(x, in_##scope, collect_broadcast, by_add, source);                    \
  }
#define FUNCTIONS(T, _)                                                                            \
  EACH_COLLECTIVE(T, work_group, size_t)                                                           \
  EACH_COLLECTIVE(T, sub_group, uint)                                                              \
  BUILTIN T work_group_broadcast(T value, size_t x, size_t y, size_t z) {                          \
    return work_group_broadcast(value, (z * ITEM->local_size[1] + y) * ITEM->local_size[0] + x);   \
  }                                                                                                \
  BUILTIN T work_group_broadcast(T value, size_t x, size_t y) {                                    \
    return work_group_broadcast(value, x, y, 0);                                                   \
  }
EACH_WIDE_INTEGER(FUNCTIONS, )
EACH_REAL(FUNCTIONS, )

#define VOTES(scope)                                                                               \
  BUILTIN int scope##_all(int predicate) {                                                         \
    return scope##_reduce_min(predicate != 0);                                                     \
  }                                                                                                \
  BUILTIN int scope##_any(int predicate) {                                                         \
    return scope##_reduce_max(predicate != 0);                                                     \
  }
VOTES(work_group)
VOTES(sub_group)
