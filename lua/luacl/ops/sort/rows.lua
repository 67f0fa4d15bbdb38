--- Sorts each row of packed data: short rows in one kernel, others by radix passes from the lowest byte up.

local DType = require "luacl.graph.dtype"
local eval = require "luacl.engine.eval"
local generators = require "luacl.codegen.sort"

local floor, named = math.floor, DType.named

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
---@param length integer of a row
---@param order integer
---@return luacl.View
local function sort_short(input, spec, length, order)
  local kernel = input.stream:kernels(generators.short, spec).sort_short
  local result = allocate_result(input, spec.indexed)
  input.stream:launch(kernel, {
    from = input.storage.buffer,
    offset = input.offset,
    to = result.storage.buffer,
    rows = floor(input.shape.size / length),
    length = length,
    order = order,
  })
  return result
end

--- Gives a function that moves keys, and their indices, into the order of one of their bytes.
---@param input luacl.View
---@param spec luacl.SortSpec
---@param length integer of a row
---@param order integer
---@param scratch fun(bytes: integer): any
---@return fun(byte: integer, to: any, indices_from: any, indices_to: any)
local function radix_pass(input, spec, length, order, scratch)
  local stream, rows = input.stream, floor(input.shape.size / length)
  local kernels = stream:kernels(generators.radix, spec)
  local scatter = kernels.scatter ---@cast scatter luacl.ScatterKernel
  local plan, histogram_bytes = scatter.plan(rows, length), generators.DIGITS * spec.index.size
  local counts = scratch((plan.counts and rows * plan.chunks or 1) * histogram_bytes)
  local totals = plan.scans and scratch(rows * histogram_bytes) or counts
  -- stylua: ignore
  local arguments = {
    from = input.storage.buffer, offset = input.offset, rows = rows, length = length, order = order,
    chunk = plan.chunk, chunks = plan.chunks, counts = counts, totals = totals, unused = totals,
  }
  return function(byte, to, indices_from, indices_to)
    arguments.shift, arguments.to = 8 * (byte - 1), to
    arguments.places_from, arguments.places_to = indices_from, indices_to
    if plan.counts then
      stream:launch(kernels.count, arguments)
    end
    if plan.scans then
      stream:launch(kernels.scan, arguments)
    end
    stream:launch(scatter, arguments)
    arguments.from, arguments.offset = to, 0
  end
end

---@param input luacl.View
---@param spec luacl.SortSpec
---@param length integer of a row
---@param order integer
---@param owned boolean whether the input may be overwritten
---@return luacl.View
local function sort_radix(input, spec, length, order, owned)
  local size, passes = input.shape.size, input.dtype.size
  local temporaries = {}
  local function scratch(bytes)
    temporaries[#temporaries + 1] = input.stream:allocate(bytes)
    return temporaries[#temporaries]
  end
  local pass = radix_pass(input, spec, length, order, scratch)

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
    pass(byte, keys[side], indices[3 - side], indices[side])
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
  local order = (descending and DESCENDING or 0) + (dtype.kind == "int" and SIGNED or 0)
  local sort = length <= generators.longest_short(dtype, input.stream.target) and sort_short or sort_radix
  local result = sort(input, spec, length, order, owned)
  if owned and result ~= input then
    input.storage.buffer:release()
  end
  return result
end
