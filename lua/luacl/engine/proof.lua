--- Proves a kernel for tensor cores on a small product before its first use. Such kernels go beyond what
--- NVIDIA documents for OpenCL, so a driver may refuse them, or get them wrong.

local Dispatch = require "luacl.engine.dispatch"
local check = require "luacl.base.check"
local core = require "luacl.core"
local matmul = require "luacl.codegen.matmul"
local tracing = require "luacl.engine.tracing"

--- The factors repeat after so many lines, which leaves few sums to work out. It is a prime, so that lines
--- which a kernel mixed up would differ.
local PERIOD = 13
--- How far the product reaches past a tile: a vector, which keeps its rows aligned.
local BEYOND = 8

--- How errors end when memory has run out. CL_OUT_OF_RESOURCES is not among them, as that may also mean that
--- the kernel is too large.
local OUT_OF_MEMORY = { "_ALLOCATION_FAILURE]$", "_OUT_OF_HOST_MEMORY]$", "not enough memory$" }

--- The terms of each line in a period: whole numbers from -2 to 2, whose sums are exact in every type.
---@param depth integer
---@param salt integer
---@return integer[][]
local function make_lines(depth, salt)
  local lines = {}
  for line = 0, PERIOD - 1 do
    lines[line] = {}
    for term = 1, depth do
      lines[line][term] = (line * salt + term) ^ 2 % 101 % 5 - 2
    end
  end
  return lines
end

--- The elements of a packed factor with so many lines, and how they lie.
---@param lines integer[][]
---@param count integer
---@param layout string
---@return number[]
---@return luacl.Factor
local function make_factor(lines, count, layout)
  local depth, along, values = #lines[0], layout:find "^along", {}
  for row = 0, (along and count or depth) - 1 do
    for column = 0, (along and depth or count) - 1 do
      values[#values + 1] = along and lines[row % PERIOD][column + 1] or lines[column % PERIOD][row + 1]
    end
  end
  local factor = { offset = 0, lines = count, out_stride = 1, batch_strides = {} }
  factor.line_stride, factor.depth_stride = along and depth or 1, along and 1 or count
  return values, factor --[[@as luacl.Factor]]
end

--- Runs a spec's kernel on a queue of its own, which waits for none of the user's commands.
---@param stream luacl.Stream
---@param spec luacl.MatmulSpec
---@param left integer[][]
---@param right integer[][]
---@return number[] sums
local function multiply(stream, spec, left, right)
  local kernel, context, depth = stream:kernels(matmul.generate, spec).matmul, stream.queue.context, #left[0]
  local a_values, a = make_factor(left, spec.tile.height + BEYOND, spec.a_access)
  local b_values, b = make_factor(right, spec.tile.width + BEYOND, spec.b_access)
  local sums = core.host((spec.out_dtype or spec.dtype).type, a.lines * b.lines)
  local arguments = matmul.arguments(
    { a = a, b = b, depth = depth, batch = {}, matrices = 1 },
    { spec = spec, height = spec.tile.height, width = spec.tile.width, chunk = depth }
  )
  arguments.a = context:buffer(core.host(spec.a_dtype.type, a_values))
  arguments.b = context:buffer(core.host(spec.b_dtype.type, b_values))
  arguments.out = context:buffer(sums)
  local queue = context:queue { device = stream.queue.device }
  Dispatch.launch({ queue = queue } --[[@as luacl.Dispatch]], kernel, arguments)
  queue:read(arguments.out, sums)
  return sums:totable()
end

--- Whether a kernel gives the right sums, over the edges of its tile and once around its stages.
---@param stream luacl.Stream
---@param spec luacl.MatmulSpec
---@return boolean
local function multiplies_rightly(stream, spec)
  local depth, columns = spec.tile.stages * spec.depth + BEYOND, spec.tile.width + BEYOND
  local left, right, expected = make_lines(depth, 7), make_lines(depth, 11), {}
  for i, found in ipairs(multiply(stream, spec, left, right)) do
    local row, column = math.floor((i - 1) / columns) % PERIOD, (i - 1) % columns % PERIOD
    local key = row * PERIOD + column
    for term = 1, expected[key] and 0 or depth do
      expected[key] = (expected[key] or 0) + left[row][term] * right[column][term]
    end
    if found ~= expected[key] then
      return false
    end
  end
  return true
end

--- Whether an error says nothing about the kernel, which may well work at the next try.
---@param err any
---@return boolean
local function is_transient(err)
  for _, ending in ipairs(OUT_OF_MEMORY) do
    if tostring(err):find(ending) then
      return true
    end
  end
  return check.is_interrupt(err)
end

--- Whether the kernel for a spec works. One that fails rules out its tile for that format.
---@param stream luacl.Stream
---@param spec luacl.MatmulSpec
---@return boolean
return function(stream, spec)
  local verdicts, key = stream.verdicts, matmul.key(spec)
  local tile = tostring(spec.format) .. tostring(spec.tile)
  if verdicts[key] == nil and verdicts[tile] == nil then
    local ok, result = pcall(tracing.run, false, function()
      return multiplies_rightly(stream, spec)
    end)
    if not ok and is_transient(result) then
      error(result, 0)
    end
    verdicts[ok and result and key or tile] = ok and result
  end
  return verdicts[key] or false
end
