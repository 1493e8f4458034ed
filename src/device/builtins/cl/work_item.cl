// Where a work-item is, and which address space holds an address.

#include "common.h"

#define BY_DIMENSION(name, value, otherwise)                                                       \
  BUILTIN size_t name(uint d) {                                                                    \
    return d < 3 ? value : otherwise;                                                              \
  }

HELPER size_t id_from_offset(uint d) {
  return ITEM->group_id[d] * ITEM->enqueued_local_size[d] + ITEM->local_id[d];
}

BY_DIMENSION(get_global_size, ITEM->global_size[d], 1)
BY_DIMENSION(get_global_id, id_from_offset(d) + ITEM->global_offset[d], 0)
BY_DIMENSION(get_global_offset, ITEM->global_offset[d], 0)
BY_DIMENSION(get_local_size, ITEM->local_size[d], 1)
BY_DIMENSION(get_enqueued_local_size, ITEM->enqueued_local_size[d], 1)
BY_DIMENSION(get_local_id, ITEM->local_id[d], 0)
BY_DIMENSION(get_num_groups, ITEM->group_count[d], 1)
BY_DIMENSION(get_group_id, ITEM->group_id[d], 0)

BUILTIN uint get_work_dim(void) {
  return ITEM->dimensions;
}

BUILTIN size_t get_global_linear_id(void) {
  return (id_from_offset(2) * ITEM->global_size[1] + id_from_offset(1)) * ITEM->global_size[0] +
         id_from_offset(0);
}

BUILTIN size_t get_local_linear_id(void) {
  return (ITEM->local_id[2] * ITEM->local_size[1] + ITEM->local_id[1]) * ITEM->local_size[0] +
         ITEM->local_id[0];
}

HELPER uint volume(const private ulong* size) {
  return size[0] * size[1] * size[2];
}

HELPER uint sub_groups_in(const private ulong* size) {
  return (volume(size) + CLFORGE_SUB_GROUP_SIZE - 1) / CLFORGE_SUB_GROUP_SIZE;
}

BUILTIN uint get_num_sub_groups(void) {
  return sub_groups_in(ITEM->local_size);
}
BUILTIN uint get_enqueued_num_sub_groups(void) {
  return sub_groups_in(ITEM->enqueued_local_size);
}
BUILTIN uint get_sub_group_id(void) {
  return get_local_linear_id() / CLFORGE_SUB_GROUP_SIZE;
}
BUILTIN uint get_sub_group_local_id(void) {
  return get_local_linear_id() % CLFORGE_SUB_GROUP_SIZE;
}

BUILTIN uint get_max_sub_group_size(void) {
  return min(volume(ITEM->enqueued_local_size), (uint)CLFORGE_SUB_GROUP_SIZE);
}

BUILTIN uint get_sub_group_size(void) {
  const uint left = volume(ITEM->local_size) - get_sub_group_id() * CLFORGE_SUB_GROUP_SIZE;
  return min(left, (uint)CLFORGE_SUB_GROUP_SIZE);
}

HELPER bool is_local(const private void* p) {
  return (ulong)p - (ulong)ITEM->local_memory < ITEM->local_memory_size;
}

HELPER bool is_private(const private void* p) {
  return ((ulong)p >= ITEM->stack_begin && (ulong)p < ITEM->stack_end) ||
         (ulong)p - ITEM->private_begin < ITEM->private_size;
}

// Clang turns `to_global` and its like into calls of these.
global void* __to_global(private void* p) {
  return (global void*)(is_local(p) || is_private(p) ? 0 : (ulong)p);
}
local void* __to_local(private void* p) {
  return (local void*)(is_local(p) ? (ulong)p : 0);
}
private
void* __to_private(private void* p) {
  return is_private(p) ? p : 0;
}

BUILTIN cl_mem_fence_flags get_fence(const private void* p) {
  return is_local(p) ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE;
}
BUILTIN cl_mem_fence_flags get_fence(private void* p) {
  return get_fence((const private void*)p);
}
