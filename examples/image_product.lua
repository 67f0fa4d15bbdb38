-- A matrix product through images: each pixel holds four neighbours of a row, and each work-item makes
-- one pixel of the result. `a:matmul(b)` is the quick way; this shows images as plain 2-D data.
-- usage: lua image_product.lua [SIDE]       SIDE is a multiple of 4

local cl = require "luacl"

local SIDE = tonumber(arg[1]) or 256

local multiply = cl.kernel [[
  kernel void multiply(write_only image2d_t c, read_only image2d_t a, read_only image2d_t b) {
    const int x = get_global_id(0), y = get_global_id(1);
    float4 sum = 0;
    for (int k = 0; k < get_image_width(a); k++) {
      const float4 row = read_imagef(a, (int2)(k, y));
      sum += row.x * read_imagef(b, (int2)(x, 4 * k)) + row.y * read_imagef(b, (int2)(x, 4 * k + 1))
           + row.z * read_imagef(b, (int2)(x, 4 * k + 2)) + row.w * read_imagef(b, (int2)(x, 4 * k + 3));
    }
    write_imagef(c, (int2)(x, y), sum);
  }]]

local random = cl.random(1)
local a, b = random:uniform({ SIDE, SIDE }):eval(), random:uniform({ SIDE, SIDE }):eval()
local product = cl.queue().context:image { width = SIDE / 4, height = SIDE }
multiply({ SIDE / 4, SIDE }, product, a:reshape(SIDE, -1, 4):image(), b:reshape(SIDE, -1, 4):image())
local c = product:array():reshape(SIDE, SIDE)
print(c)

local left, right, found = a:totable(), b:totable(), c:totable()
for i = 1, SIDE, 7 do
  for j = 1, SIDE do
    local sum = 0
    for k = 1, SIDE do
      sum = sum + left[i][k] * right[k][j]
    end
    assert(math.abs(found[i][j] / sum - 1) < 1e-4, ("a wrong element at %d, %d"):format(i, j))
  end
end
print "The results are right."
