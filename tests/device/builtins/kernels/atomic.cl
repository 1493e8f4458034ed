/*!
[config]
name: Atomics
clc_version_min: 30
build_options: -cl-std=CL3.0
dimensions: 1
global_size: 1 0 0

[test]
name: classic
kernel_name: classic
arg_in: 0 buffer int[1] -1
arg_out: 0 buffer int[1] 0
arg_in: 1 buffer long[2] 0 0

[test]
name: c11
kernel_name: c11
arg_in: 0 buffer int[1] -1
arg_out: 0 buffer int[1] 0
arg_in: 1 buffer long[2] 0 0

[test]
name: contention
kernel_name: contention
arg_in: 0 buffer int[1] -1
arg_out: 0 buffer int[1] 0
global_size: 200000 0 0
local_size: 8 0 0
arg_in: 1 buffer long[4] 0 0 0 0
arg_out: 1 buffer long[4] 19999900000 200000 200000 199999
!*/

#include "check.h"

// Each check sees what the call before it left.
#define CHECK_CLASSIC(prefix, T, p, is_signed)                                                     \
  *p = 5;                                                                                          \
  CHECK(prefix##_add(p, 3) == 5 && prefix##_sub(p, 1) == 8 && prefix##_inc(p) == 7);               \
  CHECK(prefix##_dec(p) == 8 && prefix##_and(p, 13) == 7 && prefix##_or(p, 3) == 5);               \
  CHECK(prefix##_xor(p, 9) == 7 && prefix##_cmpxchg(p, 1, 2) == 14);                               \
  CHECK(prefix##_cmpxchg(p, 14, 2) == 14 && prefix##_min(p, (T) - 1) == 2);                        \
  CHECK(prefix##_xchg(p, 2) == (is_signed ? (T) - 1 : 2) && prefix##_max(p, (T) - 1) == 2);        \
  CHECK(*p == (is_signed ? 2 : (T) - 1))

#define CHECK_CLASSIC_IN(space, memory)                                                            \
  CHECK_CLASSIC(atomic, int, (space int*)memory, true);                                            \
  CHECK_CLASSIC(atom, uint, (space uint*)memory, false);                                           \
  CHECK_CLASSIC(atom, long, (space long*)memory, true);                                            \
  CHECK_CLASSIC(atom, ulong, (space ulong*)memory, false);                                         \
  *(space float*)memory = 1.5f;                                                                    \
  CHECK(atomic_xchg((space float*)memory, 2.5f) == 1.5f && *(space float*)memory == 2.5f)

kernel void classic(global int* line, global long* memory) {
  local long shared[1];
  CHECK_CLASSIC_IN(global, memory);
  CHECK_CLASSIC_IN(local, shared);
}

#define CHECK_ANY(T, memory)                                                                       \
  {                                                                                                \
    atomic_##T* p = (atomic_##T*)memory;                                                           \
    T expected = 1;                                                                                \
    atomic_init(p, 2);                                                                             \
    CHECK(!atomic_compare_exchange_strong(p, &expected, 3) && expected == 2);                      \
    CHECK(atomic_compare_exchange_weak_explicit(p, &expected, 3, memory_order_acq_rel,             \
                                                memory_order_relaxed, memory_scope_device));       \
    CHECK(atomic_exchange(p, 4) == 3 && atomic_load_explicit(p, memory_order_acquire) == 4);       \
    atomic_store_explicit(p, 5, memory_order_release, memory_scope_work_group);                    \
    CHECK(atomic_load(p) == 5);                                                                    \
  }

#define CHECK_INTEGER(T, memory, is_signed)                                                        \
  CHECK_ANY(T, memory) {                                                                           \
    atomic_##T* p = (atomic_##T*)memory;                                                           \
    CHECK(atomic_fetch_add(p, (T)3) == 5 && atomic_fetch_sub(p, (T)1) == 8);                       \
    CHECK(atomic_fetch_and(p, (T)13) == 7 && atomic_fetch_or(p, (T)3) == 5);                       \
    CHECK(atomic_fetch_xor(p, (T)9) == 7 && atomic_fetch_min(p, (T) - 1) == 14);                   \
    CHECK(atomic_fetch_max(p, (T)20) == (is_signed ? (T) - 1 : 14) && atomic_load(p) == 20);       \
  }

kernel void c11(global int* line, global long* memory) {
  local long shared[1];
  CHECK_INTEGER(int, memory, true);
  CHECK_INTEGER(uint, shared, false);
  CHECK_INTEGER(long, shared, true);
  CHECK_INTEGER(ulong, memory, false);
  CHECK_ANY(float, shared);
  CHECK_ANY(double, memory);

  atomic_flag* flag = (atomic_flag*)memory;
  atomic_flag_clear(flag);
  CHECK(!atomic_flag_test_and_set(flag) && atomic_flag_test_and_set(flag));
  atomic_flag_clear_explicit(flag, memory_order_release);
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_seq_cst, memory_scope_device);
  CHECK(!atomic_flag_test_and_set(flag));
}

kernel void contention(global int* line, global long* totals) {
  atom_add(totals, get_global_id(0));
  atomic_fetch_add((global atomic_long*)totals + 1, 1L);
  global atomic_long* counter = (global atomic_long*)totals + 2;
  for (long seen = 0; !atomic_compare_exchange_weak(counter, &seen, seen + 1);)
    ;
  CHECK(atom_max(totals + 3, get_global_id(0)) < 200000);
}
