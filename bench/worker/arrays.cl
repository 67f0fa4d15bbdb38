/* Makes and checks large data where it lies, since a transfer would take longer than the benchmark. */

/* MurmurHash3's finalizer. */
uint scramble(uint x) {
  x = (x ^ x >> 16) * 0x85ebca6bu;
  x = (x ^ x >> 13) * 0xc2b2ae35u;
  return x ^ x >> 16;
}

/* Uniform in [0, 1). */
kernel void fill_random(global float *values, uint seed) {
  uint i = get_global_id(0);
  values[i] = (scramble(scramble(i) + scramble(seed)) >> 8) * 0x1p-24f;
}

/* The host adds these up in double precision. */
kernel void partial_sums(global float *sums, global const float *values, uint run) {
  size_t first = get_global_id(0) * run;
  float sum = 0;
  for (uint i = 0; i < run; i++) sum += values[first + i];
  sums[get_global_id(0)] = sum;
}
