--- The launches of a factorization, and the memories that they use. There are no buffers yet.

local Block = require "luacl.ops.linalg.device.block"
local Shape = require "luacl.graph.shape"
local Storage = require "luacl.engine.storage"
local copy = require "luacl.codegen.linalg.copy"
local pairs = require "luacl.base.pairs"

---@class luacl.ScheduledLaunch
---@field kernel luacl.Kernel
---@field arguments luacl.Arguments but for the next two
---@field buffers table<string, luacl.BlockMemory> by parameter
---@field offsets table<string, luacl.Block> those in an input, by parameter

---@class luacl.Schedule
---@field stream luacl.Stream
---@field target luacl.Target
---@field sizes luacl.LinalgSizes
---@field block integer the columns of a block
---@field dtype luacl.DType
---@field matrices integer
---@field caller string
---@field launches luacl.ScheduledLaunch[]
---@field memories luacl.BlockMemory[]
---@field spares table<string, luacl.BlockMemory>
---@field results luacl.Block[]
local Schedule = {}
Schedule.__index = Schedule

--- A matrix of more blocks than this takes blocks of twice the width, whose products are quicker.
local MANY_BLOCKS = 8

--- Adds the launches of some work, and gives its results. `how` is what else they depend on.
---@alias luacl.Scheduler fun(schedule: luacl.Schedule, how: string, a: luacl.Block, b: luacl.Block): ...

---@param scheduler luacl.Scheduler
---@param caller string
---@param how string
---@param inputs luacl.View[] which are stored
---@return luacl.Schedule
function Schedule.new(scheduler, caller, how, inputs)
  local stream, shape, memories, blocks = inputs[1].stream, inputs[1].shape, {}, {}
  local sizes = assert(stream.target.linalg)
  for slot, view in ipairs(inputs) do
    memories[slot] = { slot = slot }
    blocks[slot] = Block.new(memories[slot], view.shape[2], view.shape[3], view.strides)
  end
  local self = {
    stream = stream,
    target = stream.target,
    sizes = sizes,
    block = math.min(shape[2], shape[3]) > MANY_BLOCKS * sizes.block and 2 * sizes.block or sizes.block,
    dtype = inputs[1].dtype,
    matrices = shape[1],
    caller = caller,
    launches = {},
    memories = memories,
    spares = {},
  }
  self.results = { scheduler(setmetatable(self, Schedule), how, blocks[1], blocks[2]) }
  return self
end

--- Products take rows and columns in fours.
---@param count integer
---@return integer
function Schedule.padded(count)
  return count + -count % 4
end

--- One that is too large is refused here, as listing the launches for it could take minutes.
---@param dtype luacl.DType
---@param size integer the elements for each matrix
---@return luacl.BlockMemory
function Schedule:memory(dtype, size)
  local memory =
    { slot = #self.memories + 1, dtype = dtype, shape = Shape.unchecked { self.matrices * size } }
  Storage.check_size(self.stream, dtype, memory.shape)
  self.memories[memory.slot] = memory
  return memory
end

--- New matrices in the usual order, for a result.
---@param rows integer
---@param columns integer
---@param dtype? luacl.DType
---@return luacl.Block
function Schedule:packed(rows, columns, dtype)
  local memory = self:memory(dtype or self.dtype, rows * columns)
  return Block.new(memory, rows, columns, { rows * columns, columns, 1 })
end

--- New matrices that lie column by column, as teams read them most quickly.
---@param rows integer
---@param columns integer
---@return luacl.Block
function Schedule:by_columns(rows, columns)
  return Block.new(self:memory(self.dtype, rows * columns), rows, columns, { rows * columns, 1, rows })
end

--- The same with padding, which products read and write but which never reaches another element.
---@param rows integer
---@param columns integer
---@return luacl.Block
function Schedule:workspace(rows, columns)
  return self:by_columns(Schedule.padded(rows), Schedule.padded(columns)):part(0, 0, rows, columns)
end

--- A workspace that lasts until the next one of its name.
---@param name string
---@param rows integer
---@param columns integer
---@return luacl.Block
function Schedule:spare(name, rows, columns)
  local height = Schedule.padded(rows)
  local size = height * Schedule.padded(columns)
  local memory = self.spares[name] or self:memory(self.dtype, size)
  memory.shape = Shape.unchecked { math.max(memory.shape.size, self.matrices * size) }
  self.spares[name] = memory
  return Block.new(memory, rows, columns, { size, 1, height })
end

--- Adds a launch. A block among the arguments stands for its buffer and for those that describe it.
---@param generator luacl.Generator
---@param spec table<string, any>
---@param given luacl.Arguments
function Schedule:add(generator, spec, given)
  local _, kernel = next(self.stream:kernels(generator, spec))
  ---@type luacl.Arguments, table, table
  local arguments, buffers, offsets = { matrices = self.matrices, shares = 1 }, {}, {}
  for name, value in pairs(given) do
    if getmetatable(value) == Block then
      arguments[name], buffers[name] = false, value.memory or nil
      offsets[name .. "_first"] = value.memory and not value.memory.shape and value or nil
      for _, field in ipairs { "first", "down", "across", "leap" } do
        arguments[name .. "_" .. field] = value[field]
      end
    else
      arguments[name] = value
    end
  end
  table.insert(
    self.launches,
    { kernel = kernel, arguments = arguments, buffers = buffers, offsets = offsets }
  )
end

--- Makes a kernel's check raise an error, which says that a matrix is `what`.
---@param spec luacl.TeamSpec
---@param what string
---@return luacl.TeamSpec
function Schedule:checking(spec, what)
  spec.caller = self.caller
  spec.message = (self.matrices > 1 and "matrix $1 of the batch is " or "the matrix is ") .. what
  return spec
end

---@class luacl.BlockCopy
---@field diagonal? integer what the identity is multiplied by
---@field doubles? boolean whether each column is followed by i times itself
---@field parts? integer how many blocks are added up
---@field apart? integer and the columns from one to the next
---@field checked? luacl.Block a zero on its diagonal is an error

--- Copies `a` to all of `out`.
---@param out luacl.Block
---@param a luacl.Block
---@param options? luacl.BlockCopy
---@return luacl.Block out
function Schedule:copy(out, a, options)
  options = options or {}
  local spec =
    { dtype = self.dtype, team = self.target.group, rows = 1, width = 1, doubles = options.doubles }
  local columns = options.doubles and a.columns or out.columns
  self:add(copy.generate, options.checked and self:checking(spec, "singular") or spec, {
    a = a,
    out = out,
    checked = options.checked,
    height = out.rows,
    columns = columns,
    shares = math.ceil(out.rows / copy.SIDE) * math.ceil(columns / copy.SIDE),
    conjugates = a.is_conjugate and 1 or 0,
    diagonal = options.diagonal or 1,
    parts = options.parts or 1,
    apart = options.apart or 0,
  })
  return out
end

return Schedule
