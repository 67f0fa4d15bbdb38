uint scramble(uint x, uint rounds) {
  for (uint i = 0; i < rounds; i++) x = (x ^ x >> 15) * 0x2c1b3c6du + i;
  return x;
}

// Each item folds `width` words into its result. `rounds` sets the work for each byte that is sent.
kernel void digest(global uint *results, global const uint *words, uint width, uint rounds) {
  size_t i = get_global_id(0);
  uint x = results[i];
  for (uint j = 0; j < width; j++) x = scramble(x + words[i * width + j], rounds);
  results[i] = x;
}
