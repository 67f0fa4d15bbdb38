// Work that suits a GPU badly, as a memory-hard hash does: each item walks a table that fills local memory.
kernel void digest(global uint *results, global const uint *words, uint width, uint rounds) {
  local uint table[8000];
  size_t i = get_global_id(0);
  ulong x = results[i] + (ulong)words[i * width];
  for (uint j = 0; j < 8000; j++) table[j] = (uint)x * j + 1;
  for (uint j = 0; j < rounds; j++) {
    const uint at = (uint)x % 8000;
    x = (x * 0x9e3779b97f4a7c15ul + j) % ((ulong)table[at] << 8 | 0x81);
    table[at] ^= (uint)x;
  }
  results[i] = (uint)x;
}
