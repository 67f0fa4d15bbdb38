kernel void add(global float4 *restrict sum, global const float4 *a, global const float4 *b) {
  size_t i = get_global_id(0);
  sum[i] = a[i] + b[i];
}

/* Each group takes one stretch. In a group of one item, that is a plain loop. */
kernel void add_stretch(global float4 *restrict sum, global const float4 *a, global const float4 *b,
                        uint per_item) {
  size_t group = get_local_size(0);
  size_t i = get_group_id(0) * group * per_item + get_local_id(0);
  for (uint turn = 0; turn < per_item; turn++, i += group) sum[i] = a[i] + b[i];
}
