// A body is a float4: its position in xyz and its mass in w.

// The acceleration that `other` causes at `position`. Softening keeps it finite at close range, and makes
// a body's pull on itself zero.
float3 pull(float3 position, float4 other, float softening) {
  float3 d = other.xyz - position;
  float inverse = rsqrt(d.x * d.x + d.y * d.y + d.z * d.z + softening);
  return d * (other.w * inverse * inverse * inverse);
}

// One work-item for each body: adds the pull of all the others to its velocity.
kernel void accelerate(global const float4 *bodies, global float3 *velocities,
                       uint count, float softening, float dt) {
  size_t i = get_global_id(0);
  float3 position = bodies[i].xyz;
  float3 acceleration = 0;
  for (uint j = 0; j < count; j++) {
    acceleration += pull(position, bodies[j], softening);
  }
  velocities[i] += acceleration * dt;
}

// A kernel of its own, so that no body moves while another still reads its position.
kernel void drift(global float4 *bodies, global const float3 *velocities, float dt) {
  size_t i = get_global_id(0);
  bodies[i].xyz += velocities[i] * dt;
}
