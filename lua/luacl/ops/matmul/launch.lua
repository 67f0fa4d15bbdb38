--- Enqueues the kernels of one product.

local fold = require "luacl.engine.reduce"
local home = require "luacl.engine.stream"
local internal = require("luacl.core").internal
local node = require "luacl.graph.node"
local ops = require "luacl.graph.primitives"
local plan = require "luacl.codegen.matmul.plan"
local problem = require "luacl.codegen.matmul.dimensions"
local run = require "luacl.engine.eval"
local shape = require "luacl.graph.shape"
local source = require "luacl.codegen.matmul"

---@type luacl.Fold
local SUM = {
  op = ops.add,
  neutral = function()
    return 0
  end,
}

---@param at luacl.Home
---@param of luacl.Element
---@param form luacl.ProductForm
---@return any kernel
local function find(at, of, form)
  local key = source.key(of, form)
  local kernel = at.forms[key]
  if not kernel then
    kernel = home.build(at, source.render(of, form)).matmul
    at.forms[key] = kernel
  end
  return kernel
end

--- Moves the right factor to scratch memory, in which its lines run along memory and start aligned.
---@param at luacl.Home
---@param of luacl.Element
---@param job luacl.Product
---@param lanes integer
local function repack(at, of, job, lanes)
  local b, axes = job.b, #job.batch
  local counts, strides = {}, {}
  for axis = 1, axes do
    local leap = b.leaps[axes + 1 - axis]
    counts[axis], strides[axis] = leap == 0 and 1 or job.batch[axes + 1 - axis], leap
  end
  counts[axes + 1], strides[axes + 1], strides[axes + 2] = b.lines, b.line, b.step
  local padded = shape.copy(counts)
  counts[axes + 2], padded[axes + 2] = job.depth, job.depth + -job.depth % lanes
  local copy = run.allocate(at, of, shape.unchecked(padded))
  copy.shape = shape.unchecked(counts)
  local from = { element = of, shape = copy.shape, storage = b.storage, offset = b.first, strides = strides }
  run.into(at, node.leaf(from), copy)
  b.storage, b.first, b.line, b.step = copy.storage, 0, copy.strides[axes + 1], 1
  for axis = 1, axes do
    b.leaps[axis] = b.leaps[axis] == 0 and 0 or copy.strides[axes + 1 - axis]
  end
end

---@param list integer[]
---@return integer[]
local function as_long8(list)
  for at = #list + 1, 8 do
    list[at] = 0
  end
  return list
end

--- The elements, in any shape, of the product of two stored views of one type. Neither is empty.
---@param left luacl.View
---@param right luacl.View
---@param counts luacl.Shape of the result
---@param batch luacl.Shape
---@return luacl.View
return function(left, right, counts, batch)
  local at, of = left.home, left.element
  local job = problem.of(left, right, batch)
  local how = plan(job, at.tuning, of.size, at.local_memory)
  local form, parts, a, b = how.form, math.ceil(job.depth / how.chunk), job.a, job.b
  local kernel = find(at, of, form)
  local result = run.allocate(at, of, parts > 1 and shape.unchecked { parts, counts.size } or counts)
  if how.repacks then
    repack(at, of, job, form.lanes)
  end
  local down, across = math.ceil(a.lines / how.height), math.ceil(b.lines / how.width)
  local items = down * across * parts * job.matrices * form.team
  -- stylua: ignore
  internal.launch(
    at.queue, kernel, items + -items % form.group, form.group, result.storage.buffer,
    a.storage.buffer, a.first, a.lines, a.line, a.step, a.out, down, how.height,
    b.storage.buffer, b.first, b.lines, b.line, b.step, b.out, across, how.width,
    job.depth, how.chunk, parts, job.matrices, as_long8(job.batch), as_long8(a.leaps), as_long8(b.leaps)
  )
  if how.repacks then
    b.storage.buffer:release()
  end
  return parts > 1 and fold.rest(SUM, result, 1) or result
end
