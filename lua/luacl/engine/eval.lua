--- Computes expressions.

local internal = require("luacl.core").internal
local launch = require "luacl.engine.elementwise"
local node = require "luacl.graph.node"
local pair = require "luacl.engine.binary_fast_path"
local schedule = require "luacl.graph.linearize"
local shape = require "luacl.graph.shape"
local storage = require "luacl.engine.storage"

local run = {}

--- Walks `root`, after storing the steps under it that have been computed often enough.
---@param at luacl.Home
---@param root luacl.Node
---@param stores? boolean whether the root is about to be stored
---@return luacl.Walk
function run.walk(at, root, stores)
  local walk = schedule.walk(root, at.forms, stores)
  while walk.overdue do
    local overdue = walk.overdue ---@cast overdue luacl.Node
    schedule.done(false)
    if overdue.shape.size <= at.max_allocation / overdue.element.size then
      run.node(at, overdue)
    else
      overdue.runs = -math.huge
    end
    walk = schedule.walk(root, at.forms, stores)
  end
  return walk
end

--- Computes `root` into `target`, broadcast to its shape. No leaf may overlap the target.
---@param at luacl.Home
---@param root luacl.Node
---@param target luacl.View|luacl.Node
---@param atomic? boolean whether it must take one command, as the target holds an Array's values
function run.into(at, root, target, atomic)
  local counts, bytes = target.shape, root.element.size
  if counts.size == 0 then
    return
  end
  local same_size = root.shape == nil or root.shape.size == counts.size
  local packed = shape.is_packed(counts, target.strides)
  local buffer, offset, size = target.storage.buffer, target.offset * bytes, counts.size * bytes
  if packed and same_size and root.storage and shape.is_packed(root.shape, root.strides) then
    internal.copy(at.queue, root.storage.buffer, root.offset * bytes, buffer, offset, size)
  elseif packed and root.value and (not atomic or internal.fills_at_once(bytes, offset, size)) then
    internal.fill(at.queue, buffer, root.element.type(root.value), offset, size)
  else
    local walk = run.walk(at, root)
    launch.elementwise(at, walk, target, packed and same_size and target.offset == 0)
    schedule.done(true)
  end
end

local fresh = { offset = 0 }

--- Computes a step into storage of its own.
---@param at luacl.Home
---@param root luacl.Node
function run.node(at, root)
  local counts = root.shape
  local held = storage.new(at, root.element, counts)
  if counts.size > 0 then
    local walk = run.walk(at, root, true)
    fresh.storage, fresh.shape, fresh.strides = held, counts, counts.strides
    launch.elementwise(at, walk, fresh, true)
    fresh.storage = false
    schedule.done(true)
  end
  node.store(root, held)
end

--- Makes sure that `view` has storage.
---@param view luacl.View
---@return luacl.Storage
function run.view(view)
  if view.op and not pair.run(view) then
    pair.expand(view)
  end
  if not view.storage then
    local root = view.node ---@cast root luacl.Node
    if root.op then
      run.node(view.home, root)
    end
    view.offset, view.strides = root.offset, root.strides
    view.storage = root.storage
  end
  return view.storage
end

--- A view of new storage, whose contents are undefined.
---@param at luacl.Home
---@param of luacl.Element
---@param counts luacl.Shape
---@return luacl.View
function run.allocate(at, of, counts)
  local held = storage.new(at, of, counts)
  return { home = at, element = of, shape = counts, storage = held, offset = 0, strides = counts.strides }
end

--- The value of `root`, broadcast to `counts`, in new storage. The node stays as it is.
---@param at luacl.Home
---@param root luacl.Node
---@param counts luacl.Shape
---@return luacl.View
function run.aside(at, root, counts)
  local values = run.allocate(at, root.element, counts)
  run.into(at, root, values)
  return values
end

--- `view` if its elements lie side by side in order, else a copy in which they do, ready to be read.
---@param view luacl.View
---@param whole? boolean whether they must also be all of their storage
---@return luacl.View
function run.packed(view, whole)
  storage.sync(run.view(view), view.home, false)
  if whole and node.is_whole(view) or not whole and shape.is_packed(view.shape, view.strides) then
    return view
  end
  return run.aside(view.home, node.leaf(view), view.shape)
end

return run
