-- The work of each row: its Lua function, its data, and the check of its result.

local arrays = require "bench.worker.arrays"
local cl = require "luacl"
local programs = require "bench.suites.kernels.programs"

---@class bench.Work
---@field fn function
---@field range integer|table as a Lua kernel takes it
---@field arguments any[]
---@field extras? any[] what the kernel in OpenCL C takes after those
---@field defines? table<string, number> the constants of that kernel
---@field check fun(): boolean after one launch

---@type table<string, fun(size: integer): bench.Work>
local works = {}

local function near(found, expected, tolerance)
  return math.abs(found - expected) <= tolerance * math.max(1, math.abs(expected))
end

--- A check of some of the items, of which one in twenty may miss, as rounding can move an edge.
local function mostly(count, holds)
  return function()
    local hits = 0
    for _ = 1, 20 do
      hits = hits + (holds(math.random(count)) and 1 or 0)
    end
    return hits >= 19
  end
end

function works.saxpy(size)
  local y, x = cl.eval(cl.zeros(size)), arrays.random(size)
  local function saxpy(i, to, from, a)
    to[i] = to[i] + a * from[i]
  end
  local function check()
    return arrays.sampled(size, function(i)
      return arrays.close(y[i] / y[1], x[i] / x[1])
    end)
  end
  return { fn = saxpy, range = size, arguments = { y, x, 0.5 }, check = check }
end

function works.stencil(side)
  local out, u = cl.eval(cl.zeros { side, side }), arrays.random { side, side }
  local function relax(i, j, to, from)
    if i > 1 and i < #from and j > 1 and j < #from[i] then
      to[i][j] = from[i][j] + 0.2 * (from[i - 1][j] + from[i + 1][j] + from[i][j - 1] + from[i][j + 1])
    end
  end
  local function check()
    return arrays.sampled(side, function(i)
      local row = { [i] = { [i] = 0 } }
      relax(i, i, row, u)
      return arrays.close(out[i][i], row[i][i])
    end, 8)
  end
  return {
    fn = relax,
    range = { side, side },
    arguments = { out, u },
    extras = { side, side },
    check = check,
  }
end

local function attract(i, forces, bodies)
  local me, x, y, z = bodies[i], 0, 0, 0
  for _, other in ipairs(bodies) do
    local dx, dy, dz = other.x - me.x, other.y - me.y, other.z - me.z
    local inverse = 1 / math.sqrt(dx * dx + dy * dy + dz * dz + 0.01)
    local pull = other.mass * inverse * inverse * inverse
    x, y, z = x + dx * pull, y + dy * pull, z + dz * pull
  end
  forces[i].x, forces[i].y, forces[i].z = x, y, z
end

--- An Array of structs of four floats, and the same as a list.
local function records(name, fields, count, scales)
  local declared, list = {}, {}
  for number, field in ipairs(fields) do
    declared[number] = { field, "float" }
  end
  for i = 1, count do
    list[i] = {}
    for number, field in ipairs(fields) do
      list[i][field] = math.random(0, 2 ^ 16) / 2 ^ 16 * scales[number]
    end
  end
  local array = cl.array(list, cl.struct(name, declared))
  return array, list, array:copy()
end

function works.nbody(count)
  local bodies, list, forces = records("Body", { "x", "y", "z", "mass" }, count, { 1, 1, 1, 1 })
  local check = mostly(count, function(i)
    local expected = { [i] = {} }
    attract(i, expected, list)
    return math.abs(forces[i].y - expected[i].y) < 1e-3 * count
  end)
  return { fn = attract, range = count, arguments = { forces, bodies }, extras = { count }, check = check }
end

local TILE = 16

local function multiply(i, j, c, a, b)
  local left, right = cl.local_array { TILE, TILE }, cl.local_array { TILE, TILE }
  local row, column, sum = cl.local_id(1), cl.local_id(2), 0
  for first = 0, #b - TILE, TILE do
    left[row][column] = a[i][first + column]
    right[row][column] = b[first + row][j]
    cl.barrier()
    for k = 1, TILE do
      sum = sum + left[row][k] * right[k][column]
    end
    cl.barrier()
  end
  c[i][j] = sum
end

function works.matmul(side)
  local c, a, b = cl.empty { side, side }, arrays.random { side, side }, arrays.random { side, side }
  local function check()
    return (c - a:matmul(b)):abs():max() < 1e-5 * side
  end
  local range = { side, side, group = { TILE, TILE } }
  return { fn = multiply, range = range, arguments = { c, a, b }, extras = { side }, check = check }
end

local BINS, EACH = 256, 64

local function count_bins(_, counts, values)
  local bins, member = cl.local_array(BINS, "int"), cl.local_id()
  local first = (cl.group_id() - 1) * BINS * EACH + member
  for turn = 0, EACH - 1 do
    cl.atomic_add(bins, math.floor(values[first + turn * BINS] * BINS) + 1, 1)
  end
  cl.barrier()
  cl.atomic_add(counts, member, bins[member])
end

function works.histogram(size)
  local counts, values = cl.eval(cl.zeros(BINS, "int")), arrays.random(size)
  local function check()
    local launches = counts:sum() / size
    return launches % 1 == 0 and counts[BINS] == launches * values:ge(1 - 1 / BINS):sum()
  end
  return {
    fn = count_bins,
    range = { size / EACH, group = BINS },
    arguments = { counts, values },
    check = check,
  }
end

local function multiply_sparse(i, y, starts, columns, entries, x)
  local sum = 0
  for k = starts[i], starts[i + 1] - 1 do
    sum = sum + entries[k] * x[columns[k]]
  end
  y[i] = sum
end

function works.sparse(rows)
  local random = cl.random(1)
  local starts = (cl.concat { cl.ones(1, "int"), random:integers(8, 23, rows, "int") }):cumsum():astype "int"
  local count = starts[rows + 1] - 1
  local diagonal = cl.range(1, count, 1, "long") * rows / count
  local columns = ((diagonal:astype "long" + random:integers(-2000, 2000, count)) % rows + 1):astype "int"
  local arguments = { cl.eval(cl.empty(rows), starts, columns, arrays.random(count), arrays.random(rows)) }
  local check = mostly(rows, function(i)
    local expected = {}
    multiply_sparse(i, expected, starts, columns, arguments[4], arguments[5])
    return arrays.close(arguments[1][i], expected[i])
  end)
  return { fn = multiply_sparse, range = rows, arguments = arguments, check = check }
end

---@param name string
---@param width integer
---@param time? number
---@return bench.Work
---@return table program
local function picture(name, width, time)
  local program = programs.resized(name, width, width * 3 / 4)
  local count, pixel = program.W * program.H, program.pixel
  local red = cl.empty(count)
  local function draw(i, r, g, b, t)
    r[i], g[i], b[i] = pixel(i, t)
  end
  local check = mostly(count, function(i)
    return near(red[i], pixel(i, time), 0.05)
  end)
  local arguments = { red, cl.empty(count), cl.empty(count), time }
  return {
    fn = draw,
    range = count,
    arguments = arguments,
    defines = { W = program.W, H = program.H },
    check = check,
  },
    program
end

function works.mandelbrot(width)
  local work, program = picture("mandelbrot", width)
  work.extras = { program.view.x, program.view.y, program.view.scale, cl.array(program.palette, "float") }
  return work
end

function works.raymarch(width)
  local work, program = picture("raymarch", width, 0.5)
  local spheres = {}
  for i, sphere in ipairs(program.spheres) do
    local at, colour = sphere.pos, sphere.colour
    spheres[i] = { at.x, at.y, at.z, sphere.radius, colour.x, colour.y, colour.z, 0 }
  end
  work.extras = { cl.array(spheres, "float") }
  return work
end

function works.life(side)
  local cell, count = programs.resized("life", side, side).cell, side * side
  local grid, out = cl.eval(arrays.random(count):lt(0.4):astype "uchar"), cl.empty(count, "uchar")
  local function advance(i, to, from)
    to[i] = cell(i, from)
  end
  local function check()
    return arrays.sampled(count, function(i)
      return out[i] == cell(i, grid)
    end)
  end
  return {
    fn = advance,
    range = count,
    arguments = { out, grid },
    defines = { W = side, H = side },
    check = check,
  }
end

function works.boids(count)
  local side = math.floor(20 * math.sqrt(count))
  local program = programs.resized("boids", side, side)
  local boids, list, out = records("Boid", { "x", "y", "vx", "vy" }, count, { side, side, 60, 60 })
  local check = mostly(count, function(i)
    local expected = { [i] = {} }
    program.step(i, list, expected, 0.1)
    return near(out[i].vx, expected[i].vx, 0.01)
  end)
  local work = { fn = program.step, range = count, arguments = { boids, out, 0.1 }, check = check }
  work.extras, work.defines = { count }, { W = side, H = side }
  return work
end

function works.launch(size)
  local out, x, y = cl.empty(size), arrays.random(size), arrays.random(size)
  local p, q, r, s = 0.5, 1.5, 2.5, 3.5
  local function blend(i, to, a, b, t)
    to[i] = (a[i] * p + q) * t + b[i] * r + s
  end
  local function check()
    return arrays.close(out[size], (x[size] * p + q) * 0.25 + y[size] * r + s)
  end
  return { fn = blend, range = size, arguments = { out, x, y, 0.25 }, check = check }
end

--- The cases of a contestant, given what makes a kernel, its range and its arguments for some work.
---@param prepare fun(name: string, work: bench.Work, checked: boolean): function, any, any[]
---@return table<string, fun(size: integer): bench.Case>
return function(prepare)
  local cases, unpack = {}, rawget(table, "unpack") or rawget(_G, "unpack")
  for name, make in pairs(works) do
    for suffix, checked in pairs { [""] = true, ["-unchecked"] = false } do
      cases[name .. suffix] = function(size)
        local work = make(size)
        local kernel, range, arguments = prepare(name, work, checked)
        return arrays.case(function()
          kernel(range, unpack(arguments))
        end, work.check)
      end
    end
  end
  return cases
end
