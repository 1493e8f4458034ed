#include "gravity.h"

// Moves each body by one time step. A work-group reads the bodies a tile at a time into local
// memory, where all its work-items use them. Work-items past `count` only help with that.
kernel void advance(global const float4* bodies, global float4* moved, global float4* velocities,
                    local float4* tile, uint count, float time_step, float softening) {
  size_t me = get_global_id(0);
  size_t lane = get_local_id(0);
  size_t width = get_local_size(0);
  float4 body = me < count ? bodies[me] : (float4)0.0f;

  float3 acceleration = 0.0f;
  for (size_t first = 0; first < count; first += width) {
    tile[lane] = first + lane < count ? bodies[first + lane] : (float4)0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (size_t other = 0; other < width; ++other)
      acceleration += pull(tile[other], body.xyz, softening);
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  if (me < count) {
    float4 velocity = velocities[me] + (float4)(acceleration * time_step, 0.0f);
    velocities[me] = velocity;
    moved[me] = (float4)(body.xyz + velocity.xyz * time_step, body.w);
  }
}
