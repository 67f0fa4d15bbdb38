// The algorithms of works.lua as one would write them in OpenCL C: 32-bit indices, restrict, and no checks.
// W and H are constants, as they are in the Lua programs.

typedef struct { float x, y, z, mass; } Body;
typedef struct { float x, y, vx, vy; } Boid;

kernel void saxpy(global float *restrict y, global const float *restrict x, float a) {
  const int i = get_global_id(0);
  y[i] += a * x[i];
}

kernel void stencil(global float *restrict to, global const float *restrict from, int rows, int columns) {
  const int i = get_global_id(1), j = get_global_id(0), at = i * columns + j;
  if (i > 0 && i < rows - 1 && j > 0 && j < columns - 1)
    to[at] = from[at] + 0.2f * (from[at - columns] + from[at + columns] + from[at - 1] + from[at + 1]);
}

kernel void nbody(global Body *restrict forces, global const Body *restrict records, int count) {
  global const float4 *bodies = (global const float4 *)records;
  const int i = get_global_id(0);
  const float3 me = bodies[i].xyz;
  float3 force = 0;
  for (int j = 0; j < count; j++) {
    const float4 other = bodies[j];
    const float3 d = other.xyz - me;
    const float inverse = rsqrt(d.x * d.x + d.y * d.y + d.z * d.z + 0.01f);
    force += d * (other.w * inverse * inverse * inverse);
  }
  forces[i].x = force.x, forces[i].y = force.y, forces[i].z = force.z;
}

#define TILE 16

kernel __attribute__((reqd_work_group_size(TILE, TILE, 1)))
void matmul(global float *restrict c, global const float *restrict a, global const float *restrict b, int side) {
  local float left[TILE][TILE], right[TILE][TILE];
  const int i = get_global_id(1), j = get_global_id(0), row = get_local_id(1), column = get_local_id(0);
  float sum = 0;
  for (int first = 0; first < side; first += TILE) {
    left[row][column] = a[i * side + first + column];
    right[row][column] = b[(first + row) * side + j];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TILE; k++) sum += left[row][k] * right[k][column];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[i * side + j] = sum;
}

#define BINS 256
#define EACH 64

kernel __attribute__((reqd_work_group_size(BINS, 1, 1)))
void histogram(global int *restrict counts, global const float *restrict values) {
  local int bins[BINS];
  const int member = get_local_id(0), first = get_group_id(0) * BINS * EACH + member;
  bins[member] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int turn = 0; turn < EACH; turn++) atomic_inc(bins + (int)floor(values[first + turn * BINS] * BINS));
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(counts + member, bins[member]);
}

kernel void sparse(global float *restrict y, global const int *restrict starts, global const int *restrict columns,
                   global const float *restrict entries, global const float *restrict x) {
  const int i = get_global_id(0), last = starts[i + 1] - 1;
  float sum = 0;
  for (int k = starts[i] - 1; k < last; k++) sum += entries[k] * x[columns[k] - 1];
  y[i] = sum;
}

kernel void mandelbrot(global float *restrict r, global float *restrict g, global float *restrict b,
                       float view_x, float view_y, float scale, global const float *restrict palette) {
  const uint i = get_global_id(0);
  const float cx = view_x + ((float)(i % W) / W - 0.5f) * scale, cy = view_y + (i / W - H / 2.0f) / W * scale;
  const float q = (cx - 0.25f) * (cx - 0.25f) + cy * cy;
  float3 colour = 0;
  if (q * (q + cx - 0.25f) > 0.25f * cy * cy) {
    float x = 0, y = 0, r2 = 0;
    int n = 1;
    for (; n <= 200; n++) {
      const float next = x * x - y * y + cx;
      y = 2 * x * y + cy, x = next, r2 = x * x + y * y;
      if (r2 > 256) break;
    }
    if (n <= 200) {
      const float t = (n + 1 - log(log(r2) / 2) / M_LN2_F) / 6, whole = floor(t);
      const int k = (int)whole + 5;
      const float3 low = vload3(k % 5, palette), high = vload3((k + 1) % 5, palette);
      colour = low + (high - low) * (t - whole);
    }
  }
  r[i] = colour.x, g[i] = colour.y, b[i] = colour.z;
}

// Each sphere is its centre and radius, and then its colour.
float scene(float3 p, global const float4 *restrict spheres, int *hit) {
  float best = p.y + 1;
  *hit = -1;
  for (int s = 0; s < 3; s++) {
    const float3 v = p - spheres[2 * s].xyz;
    const float d = sqrt(v.x * v.x + v.y * v.y + v.z * v.z) - spheres[2 * s].w;
    if (d < best) best = d, *hit = s;
  }
  return best;
}

float3 normalized(float3 v) {
  return v * rsqrt(v.x * v.x + v.y * v.y + v.z * v.z);
}

float shadow(float3 p, float3 light, global const float4 *restrict spheres) {
  float t = 0.05f, shade = 1;
  for (int step = 0, hit; step < 24; step++) {
    const float d = scene(p + light * t, spheres, &hit);
    if (d < 1e-3f) return 0;
    shade = min(shade, 8 * d / t), t += d;
  }
  return shade;
}

kernel void raymarch(global float *restrict r, global float *restrict g, global float *restrict b, float time,
                     global const float *restrict floats) {
  global const float4 *spheres = (global const float4 *)floats;
  const uint i = get_global_id(0);
  const float3 dir = normalized((float3)((i % W - W / 2.0f) / H, (H / 2.0f - i / W) / H, 1));
  const float3 light = normalized((float3)(cos(time), 1.2f, sin(time) - 0.5f));
  float3 colour = (float3)(0.5f, 0.7f, 1), p;
  float t = 0, d = 1;
  int hit, other;
  for (int step = 0; t < 20 && step < 64; step++, t += d) {
    p = dir * t, d = scene(p, spheres, &hit);
    if (d < 1e-3f) break;
  }
  if (d < 1e-3f) {
    const float e = 1e-3f;
    const float3 normal = normalized((float3)(scene(p + (float3)(e, 0, 0), spheres, &other) - d,
                                              scene(p + (float3)(0, e, 0), spheres, &other) - d,
                                              scene(p + (float3)(0, 0, e), spheres, &other) - d));
    const float3 base = hit >= 0 ? spheres[2 * hit + 1].xyz : ((int)floor(p.x) + (int)floor(p.z)) & 1 ? 0.3f : 0.9f;
    const float facing = normal.x * light.x + normal.y * light.y + normal.z * light.z;
    colour = base * (0.15f + max(0.0f, facing) * shadow(p, light, spheres));
  }
  r[i] = colour.x, g[i] = colour.y, b[i] = colour.z;
}

kernel void life(global uchar *restrict to, global const uchar *restrict grid) {
  const uint i = get_global_id(0), x = i % W, y = i / W;
  int n = 0;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      if (dx || dy) n += grid[(y + dy + H) % H * W + (x + dx + W) % W];
  to[i] = n == 3 || (grid[i] == 1 && n == 2);
}

kernel void boids(global const Boid *restrict records, global Boid *restrict out, float dt, int count) {
  global const float4 *boids = (global const float4 *)records;
  const int i = get_global_id(0);
  const float4 me = boids[i];
  float2 centre = 0, heading = 0, away = 0, v = me.zw;
  int seen = 0;
  for (int j = 0; j < count; j++) {
    const float4 other = boids[j];
    const float2 d = other.xy - me.xy;
    const float d2 = d.x * d.x + d.y * d.y;
    if (j != i && d2 < 2500) {
      seen++, centre += d, heading += other.zw;
      if (d2 < 144) away -= d / (d2 + 1);
    }
  }
  if (seen > 0) v += dt * (centre / seen * 0.6f + (heading / seen - me.zw) * 1.5f + away * 400);
  const float speed = sqrt(v.x * v.x + v.y * v.y);
  if (speed > 120) v = v / speed * 120;
  const float2 size = (float2)(W, H), p = me.xy + v * dt;
  ((global float4 *)out)[i] = (float4)(p - floor(p / size) * size, v);
}

kernel void launch(global float *restrict to, global const float *restrict a, global const float *restrict b, float t) {
  const int i = get_global_id(0);
  to[i] = (a[i] * 0.5f + 1.5f) * t + b[i] * 2.5f + 3.5f;
}
