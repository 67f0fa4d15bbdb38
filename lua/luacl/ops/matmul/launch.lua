--- Enqueues the kernels of one product.

local Stream = require "luacl.engine.stream"
local reduce = require "luacl.engine.reduce"
local reducers = require "luacl.graph.reducers"
local internal = require("luacl.core").internal
local Node = require "luacl.graph.node"
local Shape = require "luacl.graph.shape"
local eval = require "luacl.engine.eval"
local plan = require "luacl.codegen.matmul.plan"
local problem = require "luacl.codegen.matmul.dimensions"
local source = require "luacl.codegen.matmul"

---@param stream luacl.Stream
---@param dtype luacl.DType
---@param form luacl.ProductForm
---@return any kernel
local function find(stream, dtype, form)
  local key = source.key(dtype, form)
  local kernel = stream.cache.specs[key]
  if not kernel then
    kernel = Stream.build(stream, source.render(dtype, form), "matmul").matmul
    stream.cache.specs[key] = kernel
  end
  return kernel
end

--- Moves the right factor to scratch memory, in which its lines run along memory and start aligned.
---@param stream luacl.Stream
---@param dtype luacl.DType
---@param job luacl.Product
---@param lanes integer
local function repack(stream, dtype, job, lanes)
  local b, axes = job.b, #job.batch
  local shape, strides = {}, {}
  for axis = 1, axes do
    local leap = b.leaps[axes + 1 - axis]
    shape[axis], strides[axis] = leap == 0 and 1 or job.batch[axes + 1 - axis], leap
  end
  shape[axes + 1], strides[axes + 1], strides[axes + 2] = b.lines, b.line, b.step
  local padded = Shape.copy(shape)
  shape[axes + 2], padded[axes + 2] = job.depth, job.depth + -job.depth % lanes
  local copy = eval.allocate(stream, dtype, Shape.unchecked(padded))
  copy.shape = Shape.unchecked(shape)
  local from = { dtype = dtype, shape = copy.shape, storage = b.storage, offset = b.first, strides = strides }
  eval.into(stream, Node.leaf(from), copy)
  b.storage, b.first, b.line, b.step = copy.storage, 0, copy.strides[axes + 1], 1
  for axis = 1, axes do
    b.leaps[axis] = b.leaps[axis] == 0 and 0 or copy.strides[axes + 1 - axis]
  end
end

---@param list integer[]
---@return integer[]
local function as_long8(list)
  for i = #list + 1, 8 do
    list[i] = 0
  end
  return list
end

--- The elements, in any shape, of the product of two stored views of one type. Neither is empty.
---@param left luacl.View
---@param right luacl.View
---@param shape luacl.Shape of the result
---@param batch luacl.Shape
---@return luacl.View
return function(left, right, shape, batch)
  local stream, dtype = left.stream, left.dtype
  local job = problem.of(left, right, batch)
  local how = plan(job, stream.target, dtype.size, stream.target.local_memory)
  local form, parts, a, b = how.form, math.ceil(job.depth / how.chunk), job.a, job.b
  local kernel = find(stream, dtype, form)
  local result = eval.allocate(stream, dtype, parts > 1 and Shape.unchecked { parts, shape.size } or shape)
  if how.repacks then
    repack(stream, dtype, job, form.lanes)
  end
  local down, across = math.ceil(a.lines / how.height), math.ceil(b.lines / how.width)
  local items = down * across * parts * job.matrices * form.team
  -- stylua: ignore
  internal.launch(
    stream.queue, kernel, items + -items % form.group, form.group, result.storage.buffer,
    a.storage.buffer, a.first, a.lines, a.line, a.step, a.out, down, how.height,
    b.storage.buffer, b.first, b.lines, b.line, b.step, b.out, across, how.width,
    job.depth, how.chunk, parts, job.matrices, as_long8(job.batch), as_long8(a.leaps), as_long8(b.leaps)
  )
  if how.repacks then
    b.storage.buffer:release()
  end
  return parts > 1 and reduce.rest(reducers.sum, result, 1) or result
end
