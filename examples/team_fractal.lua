-- Renders a spiral of the Mandelbrot set on every device at once, and saves it as fractal.png.
-- usage: lua team_fractal.lua [WIDTH]

local cl = require "luacl"

local WIDTH = math.floor(tonumber(arg[1]) or 640)
local HEIGHT = math.floor(WIDTH * 9 / 16)

local SOURCE = [[
  // Without fused arithmetic, every device follows the same orbits, and their pieces join unseen.
  #pragma OPENCL FP_CONTRACT OFF

  float2 times(float2 a, float2 b) { return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

  float3 shade(float2 c, float pixel) {
    float2 z = c, slope = (float2)(pixel, 0);
    int turn = 0;
    for (; turn < 400 && z.x * z.x + z.y * z.y < 1e4f; turn++) {
      slope = 2 * times(z, slope) + (float2)(pixel, 0);
      z = times(z, z) + c;
    }
    if (turn == 400) return (float3)(1, 0.93f, 0.75f);
    float size = length(z), gap = size * log(size) / length(slope);  // in pixels, to the set
    float depth = log(turn + 1 - log2(log(size)));
    float3 tint = (float3)(0.01f, 0.02f, 0.10f);
    tint = mix(tint, (float3)(0.02f, 0.42f, 0.62f), smoothstep(4.0f, 4.5f, depth));
    tint = mix(tint, (float3)(0.95f, 0.36f, 0.10f), smoothstep(4.5f, 5.1f, depth));
    tint = mix(tint, (float3)(1, 0.85f, 0.45f), smoothstep(5.1f, 5.8f, depth));
    float2 normal = normalize(times(z, normalize(slope) * (float2)(1, -1)));
    float light = 0.75f + 0.35f * dot(normal, (float2)(-0.6f, 0.8f));
    return mix(tint * light, (float3)(1, 0.93f, 0.75f), 0.55f / (1 + 12 * gap));
  }

  // Each device fills its own part of the picture from index 0. `first` says where that part lies.
  kernel void render(global uchar *picture, uint first, uint width, float2 corner, float pixel) {
    uint i = get_global_id(0), x = (first + i) % width, y = (first + i) / width;
    float3 sum = 0;
    for (int s = 0; s < 4; s++)
      sum += shade(corner + pixel * (float2)(x + s % 2 * 0.5f, -(y + s / 2 * 0.5f)), pixel);
    vstore3(convert_uchar3_sat_rte(sum * 63.75f), i, picture);
  }]]

local pixel = 0.0024 / WIDTH
local corner = { -0.74528 - pixel * WIDTH / 2, 0.11268 + pixel * HEIGHT / 2 }

local team = cl.team()
local render = team:kernel(SOURCE)

local function progress(done, count)
  local bar = ("#"):rep(math.floor(40 * done / count))
  io.write(("\r[%-40s] %3d%%"):format(bar, math.floor(100 * done / count)))
  io.flush()
end

local count = WIDTH * HEIGHT
local picture = cl.host("uchar", count * 3)
local started = cl.clock()
local pixels = cl.share(picture, 3, { access = "write_only" })
render({ count, progress = progress }, pixels, cl.share_offset, WIDTH, corner, pixel)
print((" %d x %d in %.2f s"):format(WIDTH, HEIGHT, cl.clock() - started))

for _, device in ipairs(render.devices) do
  print(("%5.1f%%  %s"):format(100 * render.shares[device] / count, device.name))
end
cl.array(picture):reshape(HEIGHT, WIDTH, 3):save "fractal.png"

-- One device draws some rows again, with the same kernel.
local alone, row, differing = cl.kernel(SOURCE), cl.empty(WIDTH * 3, "uchar"), 0
for y = 0, HEIGHT - 1, 16 do
  alone(WIDTH, row, y * WIDTH, WIDTH, corner, pixel)
  for i, value in row:host():ipairs() do
    differing = differing + (math.abs(value - picture[y * WIDTH * 3 + i]) > 2 and 1 or 0)
  end
end
assert(differing <= count / 2000, differing .. " values differ from one device's")
print "The results are right: the team's picture matches one device's. It is in fractal.png."
