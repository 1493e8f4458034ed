#ifndef GRAVITY_H
#define GRAVITY_H

// The acceleration that a body gives to whatever is at `place`. A body's `w` is its mass.
// `softening` is added to the squared distance, so that a body does not pull on itself.
static inline float3 pull(float4 body, float3 place, float softening) {
  float3 offset = body.xyz - place;
  float inverse = rsqrt(dot(offset, offset) + softening);
  return offset * (body.w * inverse * inverse * inverse);
}

#endif
