// What libclc's generic library leaves to the target, for NVIDIA's OpenCL driver.
//
// The driver may split a launch into several grids, and describes the whole in %envreg registers.
// Their meaning is not documented; it is read from the PTX that the driver makes of these functions:
//
//   0 to 2   the grid's first work-group        6 to 8   the number of work-groups
//   3 to 5   the grid's first global id         9        the number of dimensions

#define BUILTIN __attribute__((overloadable))

#define READ(name)                                                                                 \
  ({                                                                                               \
    uint value;                                                                                    \
    __asm__("mov.b32 %0, %%" #name ";" : "=r"(value));                                             \
    value;                                                                                         \
  })
#define SPECIAL(name) (uint) __nvvm_read_ptx_sreg_##name()
#define CHOOSE(read, x, y, z, beyond)                                                              \
  (dimension == 0 ? read(x) : dimension == 1 ? read(y) : dimension == 2 ? read(z) : beyond)

BUILTIN uint get_work_dim(void) { return READ(envreg9); }

BUILTIN size_t get_local_id(uint dimension) { return CHOOSE(SPECIAL, tid_x, tid_y, tid_z, 0); }

BUILTIN size_t get_local_size(uint dimension) { return CHOOSE(SPECIAL, ntid_x, ntid_y, ntid_z, 1); }

BUILTIN size_t get_num_groups(uint dimension) { return CHOOSE(READ, envreg6, envreg7, envreg8, 1); }

static size_t first_group(uint dimension) { return CHOOSE(READ, envreg0, envreg1, envreg2, 0); }

BUILTIN size_t get_group_id(uint dimension) {
  return first_group(dimension) + CHOOSE(SPECIAL, ctaid_x, ctaid_y, ctaid_z, 0);
}

BUILTIN size_t get_global_offset(uint dimension) {
  return CHOOSE(READ, envreg3, envreg4, envreg5, 0) -
         first_group(dimension) * get_local_size(dimension);
}

BUILTIN void barrier(cl_mem_fence_flags flags) { __syncthreads(); }
BUILTIN void mem_fence(cl_mem_fence_flags flags) { __nvvm_membar_cta(); }
BUILTIN void read_mem_fence(cl_mem_fence_flags flags) { __nvvm_membar_cta(); }
BUILTIN void write_mem_fence(cl_mem_fence_flags flags) { __nvvm_membar_cta(); }

// libclc makes LLVM intrinsics of these, for which the back end has no instruction.
static float lg2(float x) { return __nvvm_lg2_approx_f(x); }
static float ex2(float x) { return __nvvm_ex2_approx_f(x); }

#define EACH_LANE(type, lanes, value)                                                              \
  {                                                                                                \
    type result;                                                                                   \
    for (int i = 0; i < lanes; ++i)                                                                \
      AT(result) = value;                                                                          \
    return result;                                                                                 \
  }
#define AT(vector) ((float*)&vector)[i]
#define NATIVE(type, lanes)                                                                        \
  BUILTIN type native_exp(type x) EACH_LANE(type, lanes, ex2(AT(x) * M_LOG2E_F))                   \
  BUILTIN type native_log(type x) EACH_LANE(type, lanes, lg2(AT(x)) * M_LN2_F)                     \
  BUILTIN type native_log2(type x) EACH_LANE(type, lanes, lg2(AT(x)))                              \
  BUILTIN type native_log10(type x) EACH_LANE(type, lanes, lg2(AT(x)) * (M_LN2_F / M_LN10_F))      \
  BUILTIN type native_powr(type x, type y) EACH_LANE(type, lanes, ex2(lg2(AT(x)) * AT(y)))

NATIVE(float, 1)
NATIVE(float2, 2)
NATIVE(float3, 3)
NATIVE(float4, 4)
NATIVE(float8, 8)
NATIVE(float16, 16)

#define ATOMIC(space, type, name, operation)                                                       \
  BUILTIN type atom_##name(volatile space type* target, type value) {                              \
    return __atomic_##operation(target, value, __ATOMIC_RELAXED);                                  \
  }
#define ATOMICS(space, type)                                                                       \
  ATOMIC(space, type, add, fetch_add)                                                              \
  ATOMIC(space, type, sub, fetch_sub)                                                              \
  ATOMIC(space, type, and, fetch_and)                                                              \
  ATOMIC(space, type, or, fetch_or)                                                                \
  ATOMIC(space, type, xor, fetch_xor)                                                              \
  ATOMIC(space, type, min, fetch_min)                                                              \
  ATOMIC(space, type, max, fetch_max)                                                              \
  ATOMIC(space, type, xchg, exchange_n)                                                            \
  BUILTIN type atom_inc(volatile space type* target) { return atom_add(target, (type)1); }         \
  BUILTIN type atom_dec(volatile space type* target) { return atom_sub(target, (type)1); }         \
  BUILTIN type atom_cmpxchg(volatile space type* target, type expected, type value) {              \
    __atomic_compare_exchange_n(target, &expected, value, false, __ATOMIC_RELAXED,                 \
                                __ATOMIC_RELAXED);                                                 \
    return expected;                                                                               \
  }

ATOMICS(global, long)
ATOMICS(global, ulong)
ATOMICS(local, long)
ATOMICS(local, ulong)
