-- Blurs a picture and finds its edges, from one picture file to another, with images and a sampler.
-- usage: lua edges.lua [PICTURE [RESULT]]       Without a picture, it draws one and saves it as shapes.png.

local cl = require "luacl"

local kernels = cl.queue().context
  :program([[
  #define HERE (int2)(get_global_id(0), get_global_id(1))

  // A 3 x 3 Gaussian in four reads: each falls on the corner of four pixels, which the sampler averages.
  kernel void blur(write_only image2d_t out, read_only image2d_t in, sampler_t smooth) {
    float4 sum = 0;
    for (int corner = 0; corner < 4; corner++)
      sum += read_imagef(in, smooth, convert_float2(HERE + (int2)(corner % 2, corner / 2)));
    write_imagef(out, HERE, sum / 4);
  }

  // Sobel's operator, on each colour.
  kernel void edges(write_only image2d_t out, read_only image2d_t in, sampler_t exact) {
    float4 across = 0, down = 0;
    for (int y = -1; y <= 1; y++)
      for (int x = -1; x <= 1; x++) {
        const float4 pixel = read_imagef(in, exact, HERE + (int2)(x, y));
        across += x * (2 - y * y) * pixel;
        down += y * (2 - x * x) * pixel;
      }
    write_imagef(out, HERE, (float4)(hypot(across, down).xyz / 2, 1));
  }]])
  :kernels()

--- A red disc and a green square on a blue slope.
---@param path string
---@return string path
local function draw_shapes(path)
  local y, x = cl.range(1, 240):reshape(240, 1, 1), cl.range(1, 320):reshape(1, 320, 1)
  local disc = ((x - 120) ^ 2 + (y - 110) ^ 2):lt(70 ^ 2)
  local square = cl.maximum((x - 215):abs(), (y - 145):abs()):lt(55)
  local slope = cl.array { 0.1, 0.2, 0.4 } + y / 1000
  cl.where(square, cl.array { 0.2, 0.9, 0.3 }, cl.where(disc, cl.array { 1, 0.3, 0.2 }, slope)):save(path)
  return path
end

local from, to = arg[1] or draw_shapes "shapes.png", arg[2] or "edges.png"
local picture = cl.load(from):image()
local ctx, size = picture.context, { picture.width, picture.height }
local blurred = ctx:image { width = size[1], height = size[2], order = picture.order, type = "float" }
local result = ctx:image { width = size[1], height = size[2], order = picture.order, type = "unorm_int8" }

kernels.blur(size, blurred, picture, ctx:sampler { filter = "linear" })
kernels.edges(size, result, blurred, ctx:sampler())
result:array():save(to)
print(("The edges of %s, %d x %d, are in %s."):format(from, size[1], size[2], to))

-- The same sums in plain Lua, on the first colour of some pixels of the middle row.
local pixels, found = cl.load(from):host(), cl.load(to):host()
local white = pixels.type.name == "ushort" and 65535 or 255

---@param host any
---@param x integer
---@param y integer
---@return number
local function at(host, x, y)
  local pixel = math.max(0, math.min(y, size[2] - 1)) * size[1] + math.max(0, math.min(x, size[1] - 1))
  return host[pixel * #host / (size[1] * size[2]) + 1]
end

-- A blur and then Sobel's operator come to these weights, along the gradient and across it.
local ALONG, ACROSS = { -1, -2, 0, 2, 1 }, { 1, 4, 6, 4, 1 }
local y = math.floor(size[2] / 2)
for x = 2, size[2] >= 5 and size[1] - 3 or 0 do
  local across, down = 0, 0
  for j = 1, 5 do
    for i = 1, 5 do
      local value = at(pixels, x + i - 3, y + j - 3) / white / 16
      across, down = across + ALONG[i] * ACROSS[j] * value, down + ALONG[j] * ACROSS[i] * value
    end
  end
  local expected = 255 * math.min(1, math.sqrt(across ^ 2 + down ^ 2) / 2)
  assert(math.abs(at(found, x, y) - expected) <= 2 or to:lower():find "%.jpe?g$", "a wrong pixel at " .. x)
end
print "The results are right."
