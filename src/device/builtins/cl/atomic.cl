// Each is one of LLVM's atomic instructions, sequentially consistent and of the widest scope, which
// satisfies whatever was asked. A checker finds the order and scope in the call's arguments.

#include "common.h"

#define ORDER __ATOMIC_SEQ_CST

// OpenCL C 1.x, whose names begin with `atomic` or `atom`.
#define UPDATE(space, T, name, operation)                                                          \
  BUILTIN T name(volatile space T* p, T value) {                                                   \
    return __atomic_##operation(p, value, ORDER);                                                  \
  }
#define CLASSIC(space, T, prefix)                                                                  \
  UPDATE(space, T, prefix##_add, fetch_add)                                                        \
  UPDATE(space, T, prefix##_sub, fetch_sub)                                                        \
  UPDATE(space, T, prefix##_min, fetch_min)                                                        \
  UPDATE(space, T, prefix##_max, fetch_max)                                                        \
  UPDATE(space, T, prefix##_and, fetch_and)                                                        \
  UPDATE(space, T, prefix##_or, fetch_or)                                                          \
  UPDATE(space, T, prefix##_xor, fetch_xor)                                                        \
  UPDATE(space, T, prefix##_xchg, exchange_n)                                                      \
  BUILTIN T prefix##_inc(volatile space T* p) {                                                    \
    return __atomic_fetch_add(p, 1, ORDER);                                                        \
  }                                                                                                \
  BUILTIN T prefix##_dec(volatile space T* p) {                                                    \
    return __atomic_fetch_sub(p, 1, ORDER);                                                        \
  }                                                                                                \
  BUILTIN T prefix##_cmpxchg(volatile space T* p, T expected, T value) {                           \
    __atomic_compare_exchange_n(p, &expected, value, false, ORDER, ORDER);                         \
    return expected;                                                                               \
  }
#define CLASSIC_IN(space, _)                                                                       \
  CLASSIC(space, int, atomic)                                                                      \
  CLASSIC(space, uint, atomic)                                                                     \
  CLASSIC(space, int, atom)                                                                        \
  CLASSIC(space, uint, atom)                                                                       \
  CLASSIC(space, long, atom)                                                                       \
  CLASSIC(space, ulong, atom)                                                                      \
  BUILTIN float atomic_xchg(volatile space float* p, float value) {                                \
    return as_float(__atomic_exchange_n((volatile space int*)p, as_int(value), ORDER));            \
  }
EACH_WRITABLE_SPACE(CLASSIC_IN, )

// C11. Each function comes without `orders`, with them, and with a scope too.
#define LIST(...) __VA_ARGS__
#define THREE_FORMS(Result, name, parameters, orders, body)                                        \
  BUILTIN Result name(LIST parameters) {                                                           \
    body;                                                                                          \
  }                                                                                                \
  BUILTIN Result name##_explicit(LIST parameters, LIST orders) {                                   \
    body;                                                                                          \
  }                                                                                                \
  BUILTIN Result name##_explicit(LIST parameters, LIST orders, memory_scope scope) {               \
    body;                                                                                          \
  }
#define ORDERED(Result, name, parameters, body)                                                    \
  THREE_FORMS(Result, name, parameters, (memory_order order), body)

#define FETCH(space, T, Operand, operation)                                                        \
  ORDERED(T, atomic_fetch_##operation, (volatile space atomic_##T * p, Operand value),             \
          return __atomic_fetch_##operation((volatile space T*)p, (T)value, ORDER))
#define FETCHES(T, Operand, space)                                                                 \
  FETCH(space, T, Operand, add)                                                                    \
  FETCH(space, T, Operand, sub)                                                                    \
  FETCH(space, T, Operand, min)                                                                    \
  FETCH(space, T, Operand, max)                                                                    \
  FETCH(space, T, Operand, and)                                                                    \
  FETCH(space, T, Operand, or)                                                                     \
  FETCH(space, T, Operand, xor)

#define COMPARE_EXCHANGE(name, space, other, T, Bits)                                              \
  THREE_FORMS(bool, name, (volatile space atomic_##T * p, other T * expected, T value),            \
              (memory_order success, memory_order failure),                                        \
              return __atomic_compare_exchange_n((volatile space Bits*)p, (other Bits*)expected,   \
                                                 as_##Bits(value), false, ORDER, ORDER))
#define COMPARE_EXCHANGES(...)                                                                     \
  COMPARE_EXCHANGE(atomic_compare_exchange_strong, __VA_ARGS__)                                    \
  COMPARE_EXCHANGE(atomic_compare_exchange_weak, __VA_ARGS__)

// `Bits` is an integer of the size of `T`.
#define ANY_TYPE(space, T, Bits)                                                                   \
  BUILTIN void atomic_init(volatile space atomic_##T* p, T value) {                                \
    *(volatile space T*)p = value;                                                                 \
  }                                                                                                \
  ORDERED(T, atomic_load, (volatile space atomic_##T * p),                                         \
          return as_##T(__atomic_load_n((volatile space Bits*)p, ORDER)))                          \
  ORDERED(void, atomic_store, (volatile space atomic_##T * p, T value),                            \
          __atomic_store_n((volatile space Bits*)p, as_##Bits(value), ORDER))                      \
  ORDERED(T, atomic_exchange, (volatile space atomic_##T * p, T value),                            \
          return as_##T(__atomic_exchange_n((volatile space Bits*)p, as_##Bits(value), ORDER)))    \
  COMPARE_EXCHANGES(space, private, T, Bits)                                                       \
  COMPARE_EXCHANGES(space, global, T, Bits)                                                        \
  COMPARE_EXCHANGES(space, local, T, Bits)

#define INTEGER(T, space) ANY_TYPE(space, T, T) FETCHES(T, T, space)

// Operands of the other signedness are for atomic_uintptr_t and atomic_intptr_t.
#define C11_IN(space, _)                                                                           \
  EACH_WIDE_INTEGER(INTEGER, space)                                                                \
  FETCHES(ulong, long, space)                                                                      \
  FETCHES(long, ulong, space)                                                                      \
  ANY_TYPE(space, float, int)                                                                      \
  ANY_TYPE(space, double, long)                                                                    \
  ORDERED(bool, atomic_flag_test_and_set, (volatile space atomic_flag * p),                        \
          return __atomic_exchange_n((volatile space int*)p, 1, ORDER))                            \
  ORDERED(void, atomic_flag_clear, (volatile space atomic_flag * p),                               \
          __atomic_store_n((volatile space int*)p, 0, ORDER))
EACH_WRITABLE_SPACE(C11_IN, )

// Of cl_ext_float_atomics, but Clang 22 declares them without it.
FETCH(private, float, float, min)
FETCH(private, float, float, max)
FETCH(private, double, double, min)
FETCH(private, double, double, max)
