// Barriers and fences. A work-group runs on one thread, so only what other work-groups may observe
// needs the processor's fence.

#include "common.h"

BUILTIN void barrier(cl_mem_fence_flags flags) {
  __clforge_work_group_barrier(ITEM->scheduler, flags);
}

BUILTIN void sub_group_barrier(cl_mem_fence_flags flags) {
  __clforge_sub_group_barrier(ITEM->scheduler, flags);
}

BUILTIN void work_group_barrier(cl_mem_fence_flags flags) {
  barrier(flags);
}

HELPER void fence(cl_mem_fence_flags flags, memory_scope scope) {
  if ((flags & ~CLK_LOCAL_MEM_FENCE) != 0 &&
      (scope == memory_scope_device || scope == memory_scope_all_svm_devices))
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

BUILTIN void work_group_barrier(cl_mem_fence_flags flags, memory_scope scope) {
  fence(flags, scope);
  barrier(flags);
}

BUILTIN void sub_group_barrier(cl_mem_fence_flags flags, memory_scope scope) {
  fence(flags, scope);
  sub_group_barrier(flags);
}

BUILTIN void atomic_work_item_fence(cl_mem_fence_flags flags, memory_order order,
                                    memory_scope scope) {
  if (order != memory_order_relaxed)
    fence(flags, scope);
}

// OpenCL 3.0 gives these the scope of a work-group, but 1.x kernels use them between work-groups.
BUILTIN void mem_fence(cl_mem_fence_flags flags) {
  fence(flags, memory_scope_device);
}
BUILTIN void read_mem_fence(cl_mem_fence_flags flags) {
  mem_fence(flags);
}
BUILTIN void write_mem_fence(cl_mem_fence_flags flags) {
  mem_fence(flags);
}
