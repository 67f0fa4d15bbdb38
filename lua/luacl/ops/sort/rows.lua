--- Sorts each row of packed data: short rows in one kernel, others by radix passes from the lowest byte up.

local DType = require "luacl.graph.dtype"
local eval = require "luacl.engine.eval"
local generators = require "luacl.codegen.sort"

local named = DType.named

--- Longer rows need 64-bit indices. The margin keeps an index plus a chunk from wrapping around.
local LONGEST_NARROW = 2 ^ 31
--- The flags of the kernels' parameter `order`.
local DESCENDING, SIGNED = 1, 2

---@param input luacl.View
---@param indexed boolean
---@return luacl.View
local function allocate_result(input, indexed)
  return eval.allocate(input.stream, indexed and named.long or input.dtype, input.shape)
end

---@param input luacl.View
---@param spec luacl.SortSpec
---@param arguments luacl.Arguments
---@return luacl.View
local function sort_short(input, spec, arguments)
  local kernel = input.stream:kernels(generators.short, spec).sort_short
  local result = allocate_result(input, spec.indexed)
  arguments.to = result.storage.buffer
  input.stream:launch(kernel, arguments)
  return result
end

--- Gives a function that launches one pass, which moves keys and indices into the order of a digit.
---@param stream luacl.Stream
---@param spec luacl.SortSpec
---@param arguments luacl.Arguments
---@param scratch fun(bytes: integer): any
---@return fun()
local function prepare_pass(stream, spec, arguments, scratch)
  local kernels, rows = stream:kernels(generators.radix, spec), arguments.rows
  local plan = generators.plan_radix(spec, stream.target, rows, arguments.length)
  arguments.chunk, arguments.chunks = plan.chunk, plan.chunks
  arguments.counts = scratch((plan.counts and rows * plan.chunks or 1) * plan.histogram_bytes)
  arguments.totals = plan.scans and scratch(rows * plan.histogram_bytes) or arguments.counts
  -- The CPU's `scatter` has this in place of `totals`.
  arguments.unused = arguments.totals
  return function()
    if plan.counts then
      stream:launch(kernels.count, arguments)
    end
    if plan.scans then
      stream:launch(kernels.scan, arguments)
    end
    stream:launch(kernels.scatter, arguments)
  end
end

---@param input luacl.View
---@param spec luacl.SortSpec
---@param arguments luacl.Arguments
---@param owned boolean whether the input may be overwritten
---@return luacl.View
local function sort_radix(input, spec, arguments, owned)
  local size, passes = input.shape.size, input.dtype.size
  local temporaries = {}
  local function scratch(bytes)
    temporaries[#temporaries + 1] = input.stream:allocate(bytes)
    return temporaries[#temporaries]
  end
  local launch_pass = prepare_pass(input.stream, spec, arguments, scratch)

  -- Passes write to the two buffers of a pair in turn. There is one pass or an even number, so the last
  -- writes to the second, and a copy of the input can serve as that.
  local result = owned and passes > 1 and not spec.indexed and input or allocate_result(input, spec.indexed)
  local last = result.storage.buffer
  local keys, indices = { last, last }, { last, last }
  if passes > 1 then
    keys[1] = scratch(size * passes)
  end
  if passes > 1 and spec.indexed then
    indices[1] = scratch(size * spec.index.size)
    keys[2] = (owned or passes == 2) and input.storage.buffer or scratch(size * passes)
  end
  for byte = 1, passes do
    local side = 2 - byte % 2
    arguments.shift = 8 * (byte - 1)
    arguments.to = keys[side]
    arguments.places_from, arguments.places_to = indices[3 - side], indices[side]
    launch_pass()
    arguments.from, arguments.offset = keys[side], 0
  end

  for _, buffer in ipairs(temporaries) do
    buffer:release()
  end
  return result
end

--- Sorts along the last axis.
---@param input luacl.View packed, and ready to be read
---@param indexed boolean whether to give the indices in place of the elements
---@param descending boolean
---@param owned boolean whether `input` is a copy that nothing else uses, which is then reused or released
---@return luacl.View
return function(input, indexed, descending, owned)
  local dtype, size, length = input.dtype, input.shape.size, input.shape[#input.shape]
  if size == 0 then
    return allocate_result(input, indexed)
  end
  local spec =
    { dtype = dtype, indexed = indexed, index = length > LONGEST_NARROW and named.ulong or named.uint }
  local arguments = {
    from = input.storage.buffer,
    offset = input.offset,
    rows = math.floor(size / length),
    length = length,
    order = (descending and DESCENDING or 0) + (dtype.kind == "int" and SIGNED or 0),
  }
  local is_short = length <= generators.longest_short(dtype, input.stream.target)
  local result = is_short and sort_short(input, spec, arguments) or sort_radix(input, spec, arguments, owned)
  if owned and result ~= input then
    input.storage.buffer:release()
  end
  return result
end
