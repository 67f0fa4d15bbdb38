// So little work that launching it is all the cost, yet each argument of each launch shows in the result.
kernel void accumulate(global uint *total, global const uint *input, uint step, float weight) {
  size_t i = get_global_id(0);
  total[i] += input[i] + step + (uint)weight;
}

// Keeps the device busy for a time proportional to `rounds`, and leaves 2 in `value`.
kernel void spin(global float *value, uint rounds) {
  float x = *value;
  for (ulong i = 0; i < (ulong)rounds * 1000; i++) {
    x = x * 0.5f + 1;
  }
  *value = x;
}
